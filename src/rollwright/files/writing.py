"""Writes a file whole or not at all."""

import errno
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from os import PathLike
from pathlib import Path
from stat import S_ISREG
from typing import TextIO
from unicodedata import category

from rollwright.errors import FileError
from rollwright.values.names import slug

_OWNER_ONLY, _OTHERS = 0o600, 0o077
_MOST_SYNCED = 250
"""More new files than this come from a roster, which remains. Syncing each could take minutes."""
_DEVICES = re.compile("con|prn|aux|nul|(com|lpt)[0-9]")  # no file can have these names in Windows


@contextmanager
def new_file(
    target: str | PathLike[str],
    *,
    overwrite: bool = False,
    private: bool = False,
    sync: bool = True,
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
        if sync:
            _sync(scratch, os.O_RDWR)
        if not overwrite:
            target.touch(exist_ok=False)  # of two writers that race for a name, one is refused here
        scratch.replace(target)
        if sync:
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


def new_files(
    folder: str | PathLike[str],
    texts: Mapping[str, str],
    replacing: Container[str] = (),
    progress: Callable[[float], None] = lambda _: None,
) -> list[Path]:
    """Write all of these, or none. Only those named in `replacing` may exist already."""
    paths = [Path(folder, name) for name in texts]
    with suppress(OSError):  # if it cannot be made, writing into it says why
        Path(folder).mkdir(parents=True, exist_ok=True)
    with ExitStack() as undoing:
        for done, (path, text) in enumerate(zip(paths, texts.values(), strict=True)):
            progress(done / len(paths))
            is_replaced = path.name in replacing
            sync = is_replaced or len(paths) <= _MOST_SYNCED
            with new_file(path, overwrite=is_replaced, sync=sync) as scratch:
                undo = partial(_put_back, path, path.read_bytes() if is_replaced else None)
                scratch.write_text(text, "utf-8")
            undoing.callback(undo)
        undoing.pop_all()
    return paths


def _put_back(path: Path, content: bytes | None) -> None:
    with suppress(OSError, FileError):  # the first failure is the one to report
        if content is None:
            path.unlink()
        else:
            with new_file(path, overwrite=True) as scratch:
                scratch.write_bytes(content)


def file_name(name: str) -> str:
    """A safe name for a character's or a ruleset's file."""
    letters = "".join(each for each in slug(name) if category(each)[0] in "LMN" or each == "-")
    encoding = sys.getfilesystemencoding()
    stem = letters.encode(encoding, "ignore").decode(encoding)[:50].strip("-")
    return f"{stem}_.toml" if not stem or _DEVICES.fullmatch(stem) else f"{stem}.toml"


def file_names(names: Iterable[str]) -> list[str]:
    """Safe names that all differ. A second Wren gets `wren_2.toml`."""
    seen: Counter[str] = Counter()
    found = []
    for plain in map(file_name, names):
        seen[plain] += 1
        found.append(plain if seen[plain] == 1 else plain.replace(".", f"_{seen[plain]}."))
    return found
