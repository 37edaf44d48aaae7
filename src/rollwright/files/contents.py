"""A file that is held in memory, as when it is uploaded or downloaded."""

from os import PathLike
from pathlib import Path
from typing import Annotated, Literal, TypeAlias, cast, get_args

from rollwright.arguments import Arguments, ForPlayers
from rollwright.errors import FileError
from rollwright.files.writing import new_file

TableFormat: TypeAlias = Literal["csv", "tsv", "xlsx"]


def table_format(path: str | PathLike[str]) -> TableFormat:
    for form in get_args(TableFormat):
        if Path(path).suffix.lower() == f".{form}":
            return cast(TableFormat, form)
    raise FileError(str(path), ["A roster's name ends in .csv, .tsv or .xlsx. Choose one."])


class FileContents(Arguments, frozen=True):
    """A file's name and its bytes."""

    name: Annotated[str, ForPlayers("What it is called. It is only shown, and never opened.")]
    content: Annotated[bytes, ForPlayers("All that it holds. In JSON, it is in base64.")]

    def save(self, path: str | PathLike[str]) -> Path:
        """Write it as a new file at `path`."""
        with new_file(path) as scratch:
            scratch.write_bytes(self.content)
        return Path(path)


AnyFile: TypeAlias = str | PathLike[str] | FileContents
