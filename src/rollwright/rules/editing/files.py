"""Changes a sheet where it lies on disk."""

from functools import partial
from os import PathLike
from pathlib import Path

from rollwright.errors import FileError
from rollwright.rules.editing.changes import Change
from rollwright.rules.editing.differences import SheetChange
from rollwright.rules.editing.editor import Editor
from rollwright.rules.files import read_text
from rollwright.rules.rulesets.loading import load_ruleset
from rollwright.rules.sheets.loading import parse_sheet_file
from rollwright.rules.writing import new_text_file


def edit_sheet(path: str | PathLike[str], *changes: Change) -> SheetChange:
    """Make all the changes or none. The file keeps its comments, and is replaced in one step."""
    path = Path(path)
    text = read_text(path)
    before = Editor(text, parse_sheet_file(text, path, partial(load_ruleset, folder=path.parent)))
    after = before.apply(*changes)
    result = SheetChange(before.sheet, after.sheet)
    result.differences  # noqa: B018 - a formula that fails must fail before the file is touched
    if after.text != text:
        newline = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
        with new_text_file(path, overwrite=True, newline=newline) as file:
            file.write(after.text)
            if read_text(path) != text:
                raise FileError(str(path), ["Something else has just changed it. Try again."])
    return result
