"""The campaign file: opening it, and one transaction at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from os.path import isfile
from pathlib import Path
from threading import RLock

from msgspec import DecodeError

from rollwright.campaign import journal, schema
from rollwright.campaign.schema import pragma
from rollwright.campaign.state import State
from rollwright.errors import CampaignError
from rollwright.rules.writing import new_file

WAIT_SECONDS = 30

_PRIVATE = 0o600  # a campaign holds secret rolls and the table's links

# A larger file would take too long to check whole at each opening. Its damage is found when
# the damaged part is read, and by backup and export.
_CHECKED_WHOLE_UP_TO = 8 * 2**20

_NO_CAMPAIGN = "is not a Rollwright campaign. Check the path."
_DAMAGED = 'is damaged, and was left as it is. Go back to a backup, or "campaign import" an export.'
_TROUBLES = {
    sqlite3.SQLITE_NOTADB: _NO_CAMPAIGN,
    sqlite3.SQLITE_BUSY: "is held by another program. Nothing was changed. Try again.",
    sqlite3.SQLITE_FULL: "was not changed, because the disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check the disk and its free space.",
    sqlite3.SQLITE_READONLY: "cannot be written. Check the permissions of the file and its folder.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the permissions of the file and its folder.",
}


class Store:
    """One connection. Threads that share it take turns."""

    def __init__(self, path: Path) -> None:
        if not isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises on an odd path
            raise CampaignError(
                f'There is no campaign at {path}. Start one with "campaign new", or name '
                "yours with --campaign."
            )
        self.path = path
        self._lock = RLock()
        self._closed = False
        with _explained(path):
            self._database = _connect(path)
            try:
                self._admit()
            except BaseException:
                self._database.close()
                raise

    @contextmanager
    def reading(self) -> Iterator[State]:
        """A view that no other writer changes meanwhile."""
        with self._transaction("BEGIN") as database:
            yield State(database)

    @contextmanager
    def changing(self) -> Iterator[State]:
        """One change. Its writes and its log entries are saved together, or not at all.

        Changes made inside it are saved with it.
        """
        with self._transaction("BEGIN IMMEDIATE") as database:
            state = State(database)
            yield state
            if state.recorded:
                journal.append(database, state.recorded, [*state.replaced.values()])

    def check_whole(self) -> None:
        with self._transaction("BEGIN") as database:
            if pragma(database, "quick_check(1)") != "ok":
                raise CampaignError(f"{self.path} {_DAMAGED}")

    def backup(self, target: Path) -> None:
        self.check_whole()
        with self._lock, _new_database(target) as copy:
            self._database.backup(copy)
            # Going back to a backup must not revive a link that was revoked since.
            copy.executescript("DELETE FROM links; DELETE FROM replies")

    def close(self) -> None:
        with self._lock:
            # If two close at once, SQLite leaves the write-ahead log to neither of them.
            with suppress(sqlite3.Error):
                self._database.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._database.close()
            self._closed = True

    def _admit(self) -> None:
        if pragma(self._database, "application_id") != schema.APPLICATION_ID:
            raise CampaignError(f"{self.path} {_NO_CAMPAIGN}")
        version = self._version(self._database)
        if self.path.stat().st_size <= _CHECKED_WHOLE_UP_TO:
            self.check_whole()
        if version < len(schema.MIGRATIONS):
            with self._transaction("BEGIN IMMEDIATE") as database:
                schema.migrate(database)
            for file in (self.path, Path(f"{self.path}-wal")):
                with suppress(OSError):  # only its owner can
                    file.chmod(_PRIVATE)

    def _version(self, database: sqlite3.Connection) -> int:
        version = int(pragma(database, "user_version"))
        if version > len(schema.MIGRATIONS):
            raise CampaignError(
                f"{self.path} is from a newer Rollwright (format {version}), and was left as it "
                "is. Upgrade to open it."
            )
        return version

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock, _explained(self.path):
            if self._closed:
                raise CampaignError(f"{self.path} has been closed. Open it again.")
            if self._database.in_transaction:  # this thread's own, since it holds the lock
                yield self._database
                return
            with self._database as database:  # commits, or rolls back
                database.execute(begin)
                self._version(database)  # a newer release may have migrated it meanwhile
                yield database


@contextmanager
def creating(path: Path) -> Iterator[State]:
    """The empty state of a new campaign. The file appears only if the block ends well."""
    with _new_database(path) as database:
        with database:
            database.execute("BEGIN")
            schema.migrate(database)
            yield State(database)
        database.execute("PRAGMA journal_mode = WAL")


@contextmanager
def _new_database(path: Path) -> Iterator[sqlite3.Connection]:
    with new_file(path) as scratch, _explained(path), closing(_connect(scratch)) as database:
        scratch.chmod(_PRIVATE)
        if isfile(leftover := f"{path}-wal"):  # noqa: PTH113
            raise CampaignError(
                f"{leftover} is left from an earlier campaign of that name, and would be mixed "
                "into this one. Move it away, or choose another name."
            )
        yield database


def _connect(path: Path) -> sqlite3.Connection:
    # mode=rw keeps SQLite from creating a file.
    address = f"{path.absolute().as_uri()}?mode=rw"
    database = sqlite3.connect(
        address, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA secure_delete = ON")  # or a backup could hold a deleted token
    except sqlite3.Error:
        database.close()
        raise
    return database


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, DecodeError) as error:
        code = (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF
        raise CampaignError(f"{path} {_TROUBLES.get(code, _DAMAGED)} ({error})") from None
