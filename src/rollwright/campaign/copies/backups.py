"""Writes a backup, and goes back to one."""

import sqlite3
from contextlib import closing
from itertools import count
from os.path import isfile, lexists
from pathlib import Path
from tempfile import TemporaryDirectory

from rollwright.campaign.chat import carry_over
from rollwright.campaign.copies.consistency import refuse_if_inconsistent
from rollwright.campaign.copies.exports import import_archive, is_export
from rollwright.campaign.copies.snapshot import Progress, Snapshot, unwatched
from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import FACTS, Joined
from rollwright.campaign.log.reading import LONGEST_PAGE
from rollwright.campaign.opening import creating
from rollwright.campaign.storage.connection import UnusableFileError, connect, explained, side_files
from rollwright.campaign.storage.records import Codec
from rollwright.campaign.storage.tables import StoredRow, restore as restore_rows
from rollwright.campaign.store import Store
from rollwright.errors import CampaignError, RollwrightError
from rollwright.files.writing import new_file


def back_up(store: Store, target: Path, progress: Progress = unwatched) -> None:
    """All but the links: going back to a backup must not revive one that was revoked since."""
    snapshot = Snapshot(store)
    with creating(target) as state:
        copy = state.database
        restore_rows(copy, snapshot.rows)
        done, whole = 0, snapshot.changes + snapshot.entries
        for table, last, codec in (
            ("changes", snapshot.changes, Codec(list[StoredRow])),
            ("log", snapshot.entries, FACTS),
        ):
            for rows in snapshot.numbered(f"SELECT * FROM {table} WHERE id BETWEEN ? AND ?", last):
                with explained(store.path):  # damage must not pass into what looks like a good copy
                    for *_, text in rows:
                        codec.read(text)
                slots = ", ".join("?" * len(rows[0]))
                copy.executemany(f"INSERT INTO {table} VALUES ({slots})", rows)
                progress((done := done + len(rows)) / whole)
        for rows in snapshot.mentions():
            copy.executemany("INSERT INTO mentions VALUES (?, ?)", rows)


def restore(backup: Path, path: Path) -> Path | None:
    """Returns where the replaced campaign is kept, if there was one."""
    if not isfile(backup):  # noqa: PTH113 - unlike Path.is_file, it never raises on an odd path
        raise CampaignError(f"There is no backup at {backup}. Check the path.")
    if isfile(path) and backup.samefile(path):  # noqa: PTH113
        raise CampaignError(f"{backup} is the campaign itself. Name a backup of it.")
    with TemporaryDirectory(prefix="rollwright-") as folder:
        # Read in full first, so that a bad backup replaces nothing.
        _unpack(backup, fresh := Path(folder, "campaign"))
        with closing(Store(fresh)) as checked, checked.reading() as state:
            try:
                refuse_if_inconsistent(state)
            except RollwrightError as error:
                reason = str(error).rstrip(".")
                raise CampaignError(
                    f"{backup} cannot be restored: {reason}. Use another backup."
                ) from None
        kept = _free_name(path)
        with closing(connect(fresh)) as restored:
            try:
                _replace_contents(restored, path, kept)
            except UnusableFileError as error:
                if isfile(path) and path.suffix != ".rollwright":  # noqa: PTH113
                    raise CampaignError(
                        f"{error.cause} To replace it, move it away first."
                    ) from None
                _replace_file(restored, path, kept)
    return kept if lexists(kept) else None


def _unpack(backup: Path, fresh: Path) -> None:
    if is_export(backup):
        import_archive(backup, fresh, unwatched)
        return
    with closing(Store(backup, leave_as_is=True)) as source:
        back_up(source, fresh)


def _replace_contents(restored: sqlite3.Connection, path: Path, kept: Path) -> None:
    """In one transaction, so programs that have the campaign open go on with the restored one."""
    with closing(Store(path)) as store, store.alone() as current:
        back_up(store, kept)
        for token, role, character in current.execute("SELECT * FROM links").fetchall():
            # The link of someone who is absent is kept unusable, in case the restore is taken back.
            joinings = {_joining(each, character) for each in (current, restored) if character}
            if len(joinings - {()}) < 2:
                restored.execute("INSERT INTO links VALUES (?, ?, ?)", (token, role, character))
        carry_over(current, restored)
        restored.backup(current)


def _replace_file(restored: sqlite3.Connection, path: Path, kept: Path) -> None:
    """For a campaign that is missing, or that cannot be opened."""
    with new_file(path, overwrite=True, private=True) as scratch:
        with explained(path), closing(connect(scratch)) as copy:
            restored.backup(copy)
        for ending, file in side_files(path).items():
            file.rename(f"{kept}{ending}")
        if isfile(path):  # noqa: PTH113
            path.resolve().rename(kept)


def _joining(database: sqlite3.Connection, character: str) -> tuple[object, ...]:
    """What tells this character from any other who has had the name."""
    about = [("kind", "join"), ("who", character)]
    entries = reading.page(database, about, size=LONGEST_PAGE, secrets=True, newest=True)
    return tuple(
        (each.id, each.at)
        for each in entries
        if isinstance(each.fact, Joined) and not (each.fact.replaced or each.undone)
    )


def _free_name(path: Path) -> Path:
    names = (path.parent / f"{path.stem}.before-restore-{n}{path.suffix}" for n in count(1))
    return next(name for name in names if not (lexists(name) or side_files(name)))
