"""The append-only log. A change is one command: its entries, and the rows that it replaced."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from rollwright.campaign.log.facts import (
    Entry,
    Fact,
    Settled,
    Undone,
    for_players,
    people_in,
    projects_in,
)
from rollwright.campaign.storage.records import decode, encode, storable_json
from rollwright.campaign.storage.tables import StoredRow, restore
from rollwright.errors import NotAllowedError
from rollwright.values.names import key

Subject: TypeAlias = tuple[str, str]
"""What an entry can be looked up by: ("who", "Wren"), or a project, kind or entry."""

_ENTRIES = """
    SELECT log.id, changes.at, log.fact, log.secret,
           EXISTS (SELECT 1 FROM changes AS later WHERE later.undoes = log.change)
    FROM {source} CROSS JOIN changes ON changes.id = log.change
"""
_LAST_ID = 2**62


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
            (change, bool(secret), storable_json(fact, Fact)),
        ).lastrowid
        mentions = {(_mention(subject), entry) for subject in _subjects(fact)}
        database.executemany("INSERT INTO mentions VALUES (?, ?)", mentions)


def undo(database: sqlite3.Connection) -> list[Entry]:
    """Take back the latest change that still counts, and return its entries."""
    entries = next_to_undo(database)
    (reversal,) = _change(database, _undoable(database), "reversal")
    restore(database, decode(reversal, list[StoredRow]))
    secret = any(entry.secret for entry in entries)
    append(database, [(Undone(entries[0].id, entries[-1].id), secret)], [], undoing=True)
    return [replace(entry, undone=True) for entry in entries]


def next_to_undo(database: sqlite3.Connection) -> list[Entry]:
    (change,) = _change(database, _undoable(database), "id")
    query = _ENTRIES.format(source="log") + "WHERE log.change = ? ORDER BY log.id"
    return _entries(database.execute(query, (change,)))


def page(
    database: sqlite3.Connection,
    subjects: Sequence[Subject],
    *,
    size: int,
    secrets: bool,
    newest: bool,
    after: int = 0,
    before: int | None = None,
) -> list[Entry]:
    """The oldest or newest entries between two ids that mention every subject, oldest first.

    Without secrets, every number given or returned counts only the entries that players see.
    """
    after, before = min(max(after, 0), _LAST_ID), min(before or _LAST_ID, _LAST_ID)
    if not secrets:
        after, before = _gms_number(database, after), _gms_number(database, before)
    source, position, tests = "log", "log.id", ""
    if subjects:
        source, position = "mentions CROSS JOIN log ON log.id = mentions.entry", "mentions.entry"
        also = " AND EXISTS (SELECT 1 FROM mentions WHERE subject = ? AND entry = log.id)"
        tests = " AND mentions.subject = ?" + also * (len(subjects) - 1)
    rows = database.execute(
        _ENTRIES.format(source=source) + f"WHERE {position} > ? AND {position} < ?{tests} "
        f"AND log.secret <= ? ORDER BY {position} {'DESC' if newest else 'ASC'} LIMIT ?",
        (after, before, *map(_mention, subjects), secrets, size),
    )
    entries = _entries(rows)[:: -1 if newest else 1]
    return entries if secrets else [_as_players_see(database, entry) for entry in entries]


def standing(database: sqlite3.Connection, subject: Subject) -> Iterator[Entry]:
    """The entries about a subject that have not been undone, newest first."""
    before = None
    while found := page(database, [subject], size=1, secrets=True, newest=True, before=before):
        before = found[0].id
        if not found[0].undone:
            yield found[0]


def latest(database: sqlite3.Connection, *, secrets: bool = True) -> int:
    """The number of the newest entry, or 0."""
    number = int(database.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])
    return number if secrets else _players_number(database, number)


def is_mentioned(database: sqlite3.Connection, subject: Subject, *, secrets: bool) -> bool:
    return bool(page(database, [subject], size=1, secrets=secrets, newest=False))


def _as_players_see(database: sqlite3.Connection, entry: Entry) -> Entry:
    """A gap in the numbers would show where the GM did something in secret."""
    fact, number = for_players(entry.fact), partial(_players_number, database)
    match fact:
        case Undone(first, last):
            fact = Undone(number(first), number(last))
        case Settled(contest):
            fact = replace(fact, entry=number(contest))
    return replace(entry, id=number(entry.id), fact=fact)


def _players_number(database: sqlite3.Connection, entry: int) -> int:
    query = "SELECT count FROM secrets WHERE entry <= ? ORDER BY entry DESC LIMIT 1"
    found = database.execute(query, (entry,)).fetchone()
    return entry - (int(found[0]) if found else 0)


def _gms_number(database: sqlite3.Connection, players_number: int) -> int:
    query = "SELECT count FROM secrets WHERE entry - count < ? ORDER BY entry - count DESC, 1 DESC"
    found = database.execute(f"{query} LIMIT 1", (players_number,)).fetchone()
    return players_number + (int(found[0]) if found else 0)


def _undoable(database: sqlite3.Connection) -> int | None:
    query = "SELECT CASE WHEN undoes IS NULL THEN id ELSE below END FROM changes ORDER BY id DESC"
    latest = database.execute(f"{query} LIMIT 1").fetchone()
    return latest[0] if latest else None


def _change(database: sqlite3.Connection, change: int | None, column: str) -> sqlite3.Row:
    query = f"SELECT {column} FROM changes WHERE id = ?"
    row: sqlite3.Row | None = database.execute(query, (change,)).fetchone()
    if row is None:
        raise NotAllowedError('There is nothing left to undo. "log" shows what has been done.')
    return row


def _entries(rows: sqlite3.Cursor) -> list[Entry]:
    return [
        Entry(number, decode(f'"{at}"', datetime), decode(fact, Fact), bool(secret), bool(undone))
        for number, at, fact, secret, undone in rows
    ]


def _subjects(fact: Fact) -> list[Subject]:
    return [
        ("kind", fact.kind),
        *(("who", name) for name in people_in(fact)),
        *(("project", name) for name in projects_in(fact)),
        *([("entry", str(fact.entry))] if isinstance(fact, Settled) else []),
    ]


def _mention(subject: Subject) -> str:
    return f"{subject[0]} {key(subject[1])}"
