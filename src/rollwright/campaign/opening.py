"""Opens a campaign file of any format, and makes new ones."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import random
from time import monotonic, sleep

from rollwright.campaign.state import State
from rollwright.campaign.storage import schema
from rollwright.campaign.storage.connection import (
    WAIT_SECONDS,
    UnusableFileError,
    connect,
    damaged,
    explained,
    left_over,
    no_campaign,
    side_files,
)
from rollwright.campaign.storage.schema import pragma
from rollwright.campaign.upgrades import fill_new_tables
from rollwright.errors import CampaignError
from rollwright.files.writing import make_private, new_file

# A larger file would take too long to check whole at each opening. Its damage is found when
# the damaged part is read, and by backup and export.
_CHECKED_WHOLE_UP_TO = 8 * 2**20

_WRITE_AHEAD_MARK = (18, b"\x02")  # its place in SQLite's header, and its value


@contextmanager
def opened(path: Path, shown: Path, *, leave_as_is: bool) -> Iterator[sqlite3.Connection]:
    """A connection to the campaign in today's format.

    A file that must be upgraded first, but may not be changed, is read through a private copy.
    """
    _refuse_stray_log(path)
    writable = all(os.access(each, os.W_OK) for each in (path, path.resolve().parent))
    with ExitStack() as held:
        copied = (leave_as_is or not writable) and not _is_ready(path)
        file = held.enter_context(_private_copy(path)) if copied else path
        database = held.enter_context(closing(_without_write_ahead_log(file, shown)))
        if file.stat().st_size <= _CHECKED_WHOLE_UP_TO:
            _refuse_if_damaged(database, shown)
        if version_of(database, shown) < len(schema.MIGRATIONS):
            _upgrade(database)
            make_private(file)
        database.execute(f"PRAGMA query_only = {copied}")
        yield database


def version_of(database: sqlite3.Connection, path: Path) -> int:
    version = int(pragma(database, "user_version"))
    if version > len(schema.MIGRATIONS):
        raise UnusableFileError(
            f"{path} is from a newer Rollwright (format {version}), and was left as it is. "
            "Upgrade to open it."
        )
    return version


@contextmanager
def creating(path: Path) -> Iterator[State]:
    """The empty state of a new campaign. The file appears only if the block ends well."""
    with new_file(path, private=True) as scratch:
        for ending, file in side_files(path).items():
            if ending != "-shm":  # that one holds no changes
                raise CampaignError(left_over(file))
        with explained(path), closing(connect(scratch)) as database, database:
            database.execute("BEGIN")
            schema.migrate(database)
            yield State(database)


def _refuse_if_damaged(database: sqlite3.Connection, path: Path) -> None:
    if pragma(database, "quick_check(1)") != "ok":
        raise damaged(path)


def _is_ready(path: Path) -> bool:
    """Whether it can be read with no write at all."""
    with closing(connect(path, "immutable=1")) as untouched:
        return pragma(untouched, "user_version") == len(schema.MIGRATIONS) and not side_files(path)


def _refuse_stray_log(path: Path) -> None:
    """SQLite would replay a write-ahead log onto any file that takes its owner's name."""
    if (log := side_files(path).get("-wal")) and log.stat().st_size:
        place, mark = _WRITE_AHEAD_MARK
        with path.open("rb") as file:
            file.seek(place)
            keeps_no_log = file.read(1) != mark
        if (keeps_no_log or _is_old_backup_under_anothers_log(path)) and log.exists():
            raise UnusableFileError(left_over(log))


def _is_old_backup_under_anothers_log(path: Path) -> bool:
    """A backup of format 1 or 2 has the mark too, but also no links, and a schema counter of 1.

    A log of its own would come from serving it. That adds links, and moves the counter only by
    the statements that upgrade it to format 2.
    """
    with closing(connect(path, "immutable=1")) as alone:
        version = int(pragma(alone, "user_version"))
        if version > 2 or _counter_and_links(alone) != (1, False):
            return False
    served = (1 + sum(map(len, schema.MIGRATIONS[version:2])), True)
    with _private_copy(path) as copy, closing(connect(copy)) as together:
        return _counter_and_links(together) != served


def _counter_and_links(database: sqlite3.Connection) -> tuple[int, bool]:
    has_table = int(pragma(database, "user_version")) > 1
    has_links = has_table and database.execute("SELECT 1 FROM links").fetchone() is not None
    return int(pragma(database, "schema_version")), has_links


@contextmanager
def _private_copy(path: Path) -> Iterator[Path]:
    from shutil import copyfile
    from tempfile import TemporaryDirectory  # slow to import, and seldom needed

    with TemporaryDirectory(prefix="rollwright-") as folder:
        for ending, file in {"": path, **side_files(path)}.items():
            copyfile(file, Path(folder, f"campaign{ending}"))
        yield Path(folder, "campaign")


def _without_write_ahead_log(file: Path, shown: Path) -> sqlite3.Connection:
    """With a rollback journal, the one file is the whole campaign between writes."""
    give_up = monotonic() + WAIT_SECONDS
    while True:
        with ExitStack() as failing:
            database = failing.enter_context(closing(connect(file)))
            if pragma(database, "application_id") != schema.APPLICATION_ID:
                raise no_campaign(shown)
            version_of(database, shown)
            try:
                if pragma(database, "journal_mode") == "wal":
                    _refuse_if_damaged(database, shown)
                    pragma(database, "journal_mode = DELETE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or monotonic() > give_up:
                    raise
            else:
                failing.pop_all()
                return database
        # The switch needs the file to itself, so two who open it together must both let go.
        sleep(random() / 10)


def _upgrade(database: sqlite3.Connection) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")
        version = int(pragma(database, "user_version"))  # another may have got here first
        schema.migrate(database)
        fill_new_tables(State(database), version)
