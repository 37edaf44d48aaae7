"""Changes a sheet where it lies on disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from zlib import crc32

from rollwright.arguments import checked
from rollwright.errors import FileError
from rollwright.files.toml import read_text
from rollwright.files.writing import new_text_file, unwritable
from rollwright.rules.editing.changes import Change
from rollwright.rules.editing.differences import SheetChange
from rollwright.rules.editing.editor import Editor
from rollwright.rules.rulesets.loading import load_ruleset
from rollwright.rules.sheets.loading import read_sheet_file

_WAIT_SECONDS = 30


@checked
def edit_sheet(path: str | PathLike[str], *changes: Change) -> SheetChange:
    """Make all these `changes` to the sheet file at `path`, or none. It keeps its comments."""
    path = Path(path)
    read_text(path)  # a wrong path is explained as that, and not as a lock that cannot be made
    with _taking_turns(path):
        text = read_text(path)
        sheet = read_sheet_file(text, path, partial(load_ruleset, folder=path.parent))
        after = Editor(text, sheet).apply(*changes)
        result = SheetChange(sheet, after.sheet)
        result.differences  # noqa: B018 - a formula that fails must fail before the file is touched
        if after.text != text:
            newline = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
            with new_text_file(path, overwrite=True, newline=newline) as file:
                file.write(after.text)
                if read_text(path) != text:  # a text editor takes no turn
                    raise FileError(str(path), ["Something else has just changed it. Try again."])
        return result


@contextmanager
def _taking_turns(path: Path) -> Iterator[None]:
    """Keeps other edits of this file waiting. This kind of lock leaves no file behind."""
    from filelock import SoftFileLock, Timeout  # slow to import

    real = path.resolve()
    lock = real.with_name(f".rollwright-{crc32(os.fsencode(real.name.casefold())):08x}.lock")
    try:
        with SoftFileLock(lock, timeout=_WAIT_SECONDS):
            yield
    except Timeout:
        problem = f"Another program is changing it. Try again, or if none is, delete {lock}."
        raise FileError(str(path), [problem]) from None
    except OSError as error:
        raise unwritable(str(path), error) from None
