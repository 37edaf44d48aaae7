"""An open campaign file: one transaction at a time, on whichever file now has its name."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os.path import isfile
from pathlib import Path
from threading import RLock

from rollwright.campaign.log import writing
from rollwright.campaign.opening import opened, version_of
from rollwright.campaign.state import State
from rollwright.campaign.storage.connection import MOVED, UnusableFileError, explained
from rollwright.campaign.storage.schema import pragma
from rollwright.errors import CampaignError
from rollwright.files.writing import make_private
from rollwright.remedies import Remedy


class Store:
    """One connection. Threads that share it take turns."""

    def __init__(self, path: Path, *, leave_as_is: bool = False, awaited: bool = False) -> None:
        """An `awaited` file does not exist yet. It is opened once it does."""
        if not (awaited or isfile(path)):  # noqa: PTH113 - unlike Path.is_file, it never raises on an odd path
            raise UnusableFileError(
                f"There is no campaign at {path}.",
                Remedy("Start one with {Campaign.new()}, or name yours with {path}.", gm=True),
            )
        self.path = path
        self._place = path.absolute()
        self._leave_as_is = leave_as_is
        self._lock = RLock()
        self._closed = False
        self._held = ExitStack()
        self._file: tuple[int, int] | None = None
        self._if_missing = "has not been started yet. The GM starts it on the table's first page."
        if not awaited:
            with explained(path):
                self._follow()

    @contextmanager
    def reading(self) -> Iterator[State]:
        """A view that no writer changes meanwhile. Writers wait for it, so keep it short."""
        with self._transaction("BEGIN") as database:
            yield State(database)

    @contextmanager
    def changing(self) -> Iterator[State]:
        """One change. Its writes and its log entries are saved together, or not at all.

        Changes made inside it are saved with it.
        """
        with self._transaction("BEGIN IMMEDIATE") as database:
            make_private(self._place)  # a copy or a download is often readable by everyone
            state = State(database)
            yield state
            if state.recorded:
                writing.append(database, state.recorded, [*state.replaced.values()])

    @contextmanager
    def alone(self) -> Iterator[sqlite3.Connection]:
        """Keeps every other program out, from now until the store is closed."""
        with self._transaction("BEGIN EXCLUSIVE") as database:
            pragma(database, "locking_mode = EXCLUSIVE")
        with self._lock, explained(self.path):
            yield database

    @property
    def edition(self) -> object:
        """It differs once the campaign has been restored or replaced."""
        with self._transaction("BEGIN") as database:
            return self._file, pragma(database, "schema_version")

    def close(self) -> None:
        with self._lock:
            self._held.close()
            self._closed = True

    def _follow(self) -> None:
        """Connect to the file that has the campaign's name, unless it is the one in use."""
        try:
            status = os.stat(self._place)  # noqa: PTH116 - quicker, in every transaction
            if (file := (status.st_dev, status.st_ino)) != self._file:
                self._file = None
                self._held.close()
                opening = opened(self._place, self.path, leave_as_is=self._leave_as_is)
                self._database = self._held.enter_context(opening)
                self._file, self._if_missing = file, MOVED
        except FileNotFoundError:
            raise CampaignError(f"{self.path} {self._if_missing}") from None
        except OSError as error:
            raise CampaignError(
                f"{self.path} cannot be read ({error.strerror}). Check its permissions, and the "
                "free space."
            ) from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock, explained(self.path):
            if self._closed:
                raise CampaignError(f"{self.path} has been closed. Open it again.")
            if self._file and self._database.in_transaction:  # this thread's, which has the lock
                with _all_or_nothing(self._database):
                    yield self._database
                return
            self._follow()
            with self._database as database:  # commits, or rolls back
                database.execute(begin)
                version_of(database, self.path)  # a newer release may have migrated it meanwhile
                yield database


@contextmanager
def _all_or_nothing(database: sqlite3.Connection) -> Iterator[None]:
    """A refusal that the caller catches must leave nothing in the transaction around it."""
    database.execute("SAVEPOINT inner")
    try:
        yield
    except BaseException:
        if database.in_transaction:  # a full disk ends it
            database.execute("ROLLBACK TO inner")
        raise
    finally:
        if database.in_transaction:
            database.execute("RELEASE inner")
