"""Connects to a campaign file, and words what SQLite refuses."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from msgspec import DecodeError

from rollwright.errors import CampaignError
from rollwright.remedies import Remedy

WAIT_SECONDS = 30

SIDE_FILES = ("-journal", "-wal", "-shm")
"""The endings of what a crash can leave beside a campaign. Formats 1 and 2 used the last two."""

MOVED = (
    "has been moved or deleted while in use, so nothing was changed. Put it back, or start "
    "again with its new name."
)

_TROUBLES = {
    sqlite3.SQLITE_BUSY: (
        "is held by another program. Nothing was changed. Try again, and if an older Rollwright "
        "is serving it, stop that first."
    ),
    sqlite3.SQLITE_FULL: "was not changed, because the disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check the disk and its free space.",
    sqlite3.SQLITE_READONLY_DBMOVED: MOVED,
    sqlite3.SQLITE_READONLY: "cannot be written. Check the permissions of the file and its folder.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the permissions of the file and its folder.",
}
_SETTINGS = """
    PRAGMA synchronous = EXTRA;  -- a commit ends by deleting the journal, so sync that too
    PRAGMA fullfsync = ON;  -- on macOS a plain sync stops at the drive's cache
    PRAGMA secure_delete = ON;  -- or the file could still hold a revoked token
"""


class UnusableFileError(CampaignError):
    """The trouble is the file itself, so trying again will not help."""


def no_campaign(path: Path, detail: str = "") -> UnusableFileError:
    return UnusableFileError(
        f"{path} is not a Rollwright campaign{detail}. Check that it is the right file.",
        Remedy("If it is an export, use {Campaign.from_export()}."),
    )


def damaged(path: Path, detail: str = "") -> UnusableFileError:
    return UnusableFileError(
        f"{path} is damaged{detail}, and was left as it is. It needs a backup or an export.",
        Remedy("Use {Campaign.restore()} or {Campaign.from_export()}.", gm=True),
    )


def connect(path: PurePath, how: str = "mode=rw") -> sqlite3.Connection:
    """It never creates a file."""
    # Quoted whole, since SQLite would take the server in a Windows network path for a host.
    address = f"file:{quote(os.fsencode(path), safe='')}?{how}"
    database = sqlite3.connect(
        address, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        database.executescript(_SETTINGS)
    except sqlite3.Error:
        database.close()
        raise
    return database


def side_files(path: Path) -> dict[str, Path]:
    """Those that exist, by ending."""
    named = {ending: Path(os.path.realpath(path) + ending) for ending in SIDE_FILES}
    return {ending: file for ending, file in named.items() if os.path.lexists(file)}


def left_over(file: Path) -> str:
    return (
        f"{file} is left from an earlier campaign of that name, and would be mixed into this "
        "one. Move it away, together with that campaign's file."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, DecodeError) as error:
        code = getattr(error, "sqlite_errorcode", None) or 0
        if trouble := _TROUBLES.get(code) or _TROUBLES.get(code & 0xFF):
            raise CampaignError(f"{path} {trouble} ({error})") from None
        unusable = no_campaign if code == sqlite3.SQLITE_NOTADB else damaged
        raise unusable(path, f" ({error})") from None
