"""Adds to the log. A change is one action: its entries, and the rows that it replaced."""

import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime

from rollwright.campaign.log.facts import FACTS, Fact, Redone, Undone, subjects_of
from rollwright.campaign.log.reading import mention
from rollwright.campaign.storage.records import encode
from rollwright.campaign.storage.tables import StoredRow
from rollwright.errors import NotAllowedError


def append(
    database: sqlite3.Connection,
    recorded: Sequence[tuple[Fact, bool]],
    reversal: list[StoredRow],
    *,
    at: datetime | None = None,
) -> None:
    """Log one change. Changes form a stack, so that undo never searches.

    An undo or a redo names its change in `undoes`, and the new top of the stack in `below`.
    """
    undoes: int | None
    match recorded[0][0]:
        case Undone():
            undoes = undoable(database)
            (below,) = change_row(database, undoes, "below")
        case Redone():
            below = undoes = redoable(database)[0]
        case _:
            below, undoes = _top(database), None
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


def undoable(database: sqlite3.Connection) -> int:
    """The latest change that still counts."""
    if (change := _top(database)) is None:
        raise NotAllowedError("There is nothing left to undo. The log shows what has been done.")
    return change


def redoable(database: sqlite3.Connection) -> tuple[int, int]:
    """The change that was undone last and still is, and its undo."""
    redos = 0
    for number, below, undoes in database.execute(
        "SELECT id, below, undoes FROM changes ORDER BY id DESC"
    ):
        if undoes is None:
            break
        redos += 1 if below == undoes else -1
        if redos < 0:
            return undoes, number
    raise NotAllowedError(
        "There is nothing to redo. An undo can be reversed only until something else is done."
    )


def change_row(database: sqlite3.Connection, change: int, column: str) -> sqlite3.Row:
    query = f"SELECT {column} FROM changes WHERE id = ?"
    row: sqlite3.Row = database.execute(query, (change,)).fetchone()
    return row


def _top(database: sqlite3.Connection) -> int | None:
    query = "SELECT CASE WHEN undoes IS NULL THEN id ELSE below END FROM changes ORDER BY id DESC"
    latest = database.execute(f"{query} LIMIT 1").fetchone()
    return latest[0] if latest else None


def _mentions(fact: Fact) -> set[str]:
    about = subjects_of(fact)
    subjects = [
        ("kind", fact.kind),
        *(("who", name) for name in about.people),
        *(("project", name) for name in about.projects),
        *([] if about.entry is None else [("entry", str(about.entry))]),
    ]
    return {*map(mention, subjects)}
