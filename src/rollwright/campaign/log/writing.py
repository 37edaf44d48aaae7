"""Adds to the log, and undoes. A change is one action: its entries, and the rows it replaced."""

import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec.structs import replace

from rollwright.campaign.log.facts import FACTS, Fact, Undone, subjects_of
from rollwright.campaign.log.reading import Entry, entries_of_change, mention
from rollwright.campaign.storage.records import decode, encode
from rollwright.campaign.storage.tables import StoredRow, restore
from rollwright.errors import NotAllowedError


class UndoneEntries(list[Entry]):
    """The entries that an undo took back."""


class UndoableEntries(list[Entry]):
    """The entries that an undo would take back."""


def append(
    database: sqlite3.Connection,
    recorded: Iterable[tuple[Fact, bool]],
    reversal: list[StoredRow],
    *,
    at: datetime | None = None,
    undoing: bool = False,
) -> None:
    """Log one change. Changes form a stack, so that undo never searches."""
    below = _undoable(database)
    undoes = None
    if undoing:
        undoes, (below,) = below, _change(database, below, "below")
    stamp = (at or datetime.now(UTC)).isoformat(timespec="seconds")
    change = database.execute(
        "INSERT INTO changes (at, below, undoes, reversal) VALUES (?, ?, ?, ?)",
        (stamp, below, undoes, encode(reversal)),
    ).lastrowid
    for fact, secret in recorded:
        entry = database.execute(
            "INSERT INTO log (change, secret, fact) VALUES (?, ?, ?)",
            (change, secret, FACTS.write(fact)),
        ).lastrowid
        mentions = [(each, entry) for each in _mentions(fact)]
        database.executemany("INSERT INTO mentions VALUES (?, ?)", mentions)


def undo(database: sqlite3.Connection) -> UndoneEntries:
    """Take back the latest change that still counts, and return its entries."""
    entries = next_to_undo(database)
    (reversal,) = _change(database, _undoable(database), "reversal")
    restore(database, decode(reversal, list[StoredRow]))
    secret = any(entry.secret for entry in entries)
    append(database, [(Undone(entries[0].id, entries[-1].id), secret)], [], undoing=True)
    return UndoneEntries(replace(entry, undone=True) for entry in entries)


def next_to_undo(database: sqlite3.Connection) -> UndoableEntries:
    (change,) = _change(database, _undoable(database), "id")
    return UndoableEntries(entries_of_change(database, change))


def _undoable(database: sqlite3.Connection) -> int | None:
    query = "SELECT CASE WHEN undoes IS NULL THEN id ELSE below END FROM changes ORDER BY id DESC"
    latest = database.execute(f"{query} LIMIT 1").fetchone()
    return latest[0] if latest else None


def _change(database: sqlite3.Connection, change: int | None, column: str) -> sqlite3.Row:
    query = f"SELECT {column} FROM changes WHERE id = ?"
    row: sqlite3.Row | None = database.execute(query, (change,)).fetchone()
    if row is None:
        raise NotAllowedError("There is nothing left to undo. The log shows what has been done.")
    return row


def _mentions(fact: Fact) -> set[str]:
    about = subjects_of(fact)
    subjects = [
        ("kind", fact.kind),
        *(("who", name) for name in about.people),
        *(("project", name) for name in about.projects),
        *([] if about.entry is None else [("entry", str(about.entry))]),
    ]
    return {*map(mention, subjects)}
