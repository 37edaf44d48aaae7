"""Writes a file whole or not at all."""

import errno
import os
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import TextIO

from rollwright.errors import FileError
from rollwright.rules.names import slug

_DEVICES = re.compile("con|prn|aux|nul|(com|lpt)[0-9]")  # no file can have these names in Windows


@contextmanager
def new_file(target: str | PathLike[str], *, overwrite: bool = False) -> Iterator[Path]:
    """Gives a scratch path to fill, and moves it to `target` if the block ends well."""
    name = str(target)
    target = Path(os.path.realpath(target) if overwrite else target)
    scratch = target.parent / f".rollwright-{os.urandom(6).hex()}.tmp"
    try:
        exists = os.path.lexists(target)
        if exists and not overwrite:
            raise FileExistsError
        if exists and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        scratch.touch(exist_ok=False)
        if exists:
            scratch.chmod(target.stat().st_mode)
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        target.touch(exist_ok=overwrite)  # of two writers that race for a name, one is refused here
        scratch.replace(target)
    except FileExistsError:
        raise _taken(name) from None
    except OSError as error:
        problem = f"It cannot be written ({error.strerror}). Check the folder and the free space."
        raise FileError(name, [problem]) from None
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def new_text_file(
    target: str | PathLike[str],
    encoding: str = "utf-8",
    *,
    overwrite: bool = False,
    newline: str | None = None,
) -> Iterator[TextIO]:
    with (
        new_file(target, overwrite=overwrite) as scratch,
        scratch.open("w", encoding=encoding, newline=newline) as stream,
    ):
        yield stream


def refuse_unless_free(target: str | PathLike[str]) -> None:
    """For refusing before long work, and not after it."""
    if os.path.lexists(target):
        raise _taken(str(target))
    if not Path(target).parent.is_dir():
        raise FileError(str(target), ["Its folder does not exist. Make it, or choose another."])


def _taken(name: str) -> FileError:
    return FileError(name, ["It already exists, and was left as it is. Choose another name."])


def file_name(name: str, taken: Container[str] = ()) -> str:
    """A safe name for a character's or a ruleset's file."""
    stem = "".join(letter for letter in slug(name) if letter.isalnum() or letter == "-")[:50]
    while not stem or _DEVICES.fullmatch(stem) or f"{stem}.toml" in taken:
        stem += "_"
    return f"{stem}.toml"
