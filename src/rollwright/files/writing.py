"""Writes a file whole or not at all."""

import errno
import os
import re
import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from stat import S_ISREG
from typing import TextIO

from rollwright.errors import FileError
from rollwright.values.names import slug

_OWNER_ONLY, _OTHERS = 0o600, 0o077
_DEVICES = re.compile("con|prn|aux|nul|(com|lpt)[0-9]")  # no file can have these names in Windows


@contextmanager
def new_file(
    target: str | PathLike[str], *, overwrite: bool = False, private: bool = False
) -> Iterator[Path]:
    """Gives a scratch path to fill, and moves it to `target` if the block ends well.

    A private file can be read only by its owner, from its first byte on.
    """
    name = str(target)
    target = Path(os.path.realpath(target) if overwrite else target)
    scratch = target.parent / f".rollwright-{os.urandom(6).hex()}.tmp"
    try:
        exists = os.path.lexists(target)
        if exists and not overwrite:
            raise FileExistsError
        if exists and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        scratch.touch(_OWNER_ONLY if private else 0o666, exist_ok=False)
        if exists and not private:
            scratch.chmod(target.stat().st_mode)
        yield scratch
        _sync(scratch, os.O_RDWR)
        if not overwrite:
            target.touch(exist_ok=False)  # of two writers that race for a name, one is refused here
        scratch.replace(target)
        with suppress(OSError):  # Windows cannot open a folder, and does not need to
            _sync(target.parent, os.O_RDONLY)
    except FileExistsError:
        raise _taken(name) from None
    except OSError as error:
        raise unwritable(name, error) from None
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def new_text_file(
    target: str | PathLike[str],
    encoding: str = "utf-8",
    *,
    overwrite: bool = False,
    private: bool = False,
    newline: str | None = None,
) -> Iterator[TextIO]:
    with (
        new_file(target, overwrite=overwrite, private=private) as scratch,
        scratch.open("w", encoding=encoding, newline=newline) as stream,
    ):
        yield stream


def make_private(file: Path | TextIO) -> None:
    """Close a file to all but its owner. A terminal, a pipe or another's file stays as it is."""
    with suppress(OSError, AttributeError):  # a stream may have no descriptor
        place = file if isinstance(file, Path) else file.fileno()
        mode = os.stat(place).st_mode  # noqa: PTH116
        if S_ISREG(mode) and mode & _OTHERS and os.name == "posix":
            os.chmod(place, mode & ~_OTHERS)  # noqa: PTH101


def unwritable(name: str, error: OSError) -> FileError:
    problem = f"It cannot be written ({error.strerror}). Check the folder and the free space."
    return FileError(name, [problem])


def _sync(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # there fsync stops at the drive's cache
            import fcntl

            with suppress(OSError):  # not every kind of disk has it
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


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
