"""Writes a file whole or not at all, and never over another."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from rollwright.errors import FileError


@contextmanager
def new_file(target: str | PathLike[str]) -> Iterator[Path]:
    """Gives a scratch path to fill, and moves it to `target` if the block ends well."""
    target = Path(target)
    scratch = target.parent / f".rollwright-{os.urandom(6).hex()}.tmp"
    try:
        if os.path.lexists(target):
            raise FileExistsError
        scratch.touch(exist_ok=False)
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        target.touch(exist_ok=False)  # of two writers that race for a name, one is refused here
        scratch.replace(target)
    except FileExistsError:
        problem = "It already exists, and nothing is ever overwritten. Choose another name."
        raise FileError(str(target), [problem]) from None
    except OSError as error:
        problem = f"It cannot be written ({error.strerror}). Check the folder and the free space."
        raise FileError(str(target), [problem]) from None
    finally:
        with suppress(OSError):
            scratch.unlink()
