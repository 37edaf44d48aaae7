"""Reads the log. Players get no secret entry, and number the others as if there were none."""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from rollwright.campaign.log.facts import FACTS, DowntimeTaken, Fact, Reversal, for_players
from rollwright.campaign.storage.records import decode
from rollwright.results import Displayed
from rollwright.values.names import key

PAGE = 50
LONGEST_PAGE = 10_000

Subject: TypeAlias = tuple[str, str]
"""What an entry can be looked up by: ("who", "Wren"), or a project, kind or entry."""

_ENTRIES = """
    SELECT log.id, changes.at, log.fact, log.secret,
           (SELECT count(*) % 2 FROM changes AS later WHERE later.undoes = log.change)
    FROM {source} CROSS JOIN changes ON changes.id = log.change
"""
_LAST_ID = 2**62


class Entry(Displayed, frozen=True):
    """One line of the log."""

    id: int
    at: datetime
    fact: Fact
    secret: bool
    undone: bool

    @property
    def kind(self) -> str:
        return self.fact.kind

    @property
    def text(self) -> str:
        """What happened, in words."""
        from rollwright.present.wording.log import fact_text

        return fact_text(self.fact)

    def for_players(self) -> "Entry | None":
        """Nothing of a secret roll, and no hidden DC."""
        return None if self.secret else replace(self, fact=for_players(self.fact))


class Page(Displayed, frozen=True):
    """Some entries of the log."""

    entries: tuple[Entry, ...]
    """Oldest first."""
    before: int | None
    """If there are earlier ones, the `before` that reaches them."""

    @property
    def more(self) -> bool:
        """Whether there are earlier ones."""
        return self.before is not None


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
        after, before = gms_number(database, after), gms_number(database, before)
    source, position, tests = "log", "log.id", ""
    if subjects:
        source, position = "mentions CROSS JOIN log ON log.id = mentions.entry", "mentions.entry"
        also = " AND EXISTS (SELECT 1 FROM mentions WHERE subject = ? AND entry = log.id)"
        tests = " AND mentions.subject = ?" + also * (len(subjects) - 1)
    rows = database.execute(
        _ENTRIES.format(source=source) + f"WHERE {position} > ? AND {position} < ?{tests} "
        f"AND log.secret <= ? ORDER BY {position} {'DESC' if newest else 'ASC'} LIMIT ?",
        (after, before, *map(mention, subjects), secrets, size),
    )
    entries = _entries(database, rows)[:: -1 if newest else 1]
    return entries if secrets else [_as_players_see(database, entry) for entry in entries]


def standing(database: sqlite3.Connection, *subjects: Subject) -> Iterator[Entry]:
    """The entries about these subjects that have not been undone, newest first."""
    before = None
    while found := page(database, subjects, size=1, secrets=True, newest=True, before=before):
        before = found[0].id
        if not found[0].undone:
            yield found[0]


def latest(database: sqlite3.Connection, *, secrets: bool = True) -> int:
    """The number of the newest entry, or 0."""
    number = int(database.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])
    return number if secrets else players_number(database, number)


def is_mentioned(database: sqlite3.Connection, subject: Subject, *, secrets: bool) -> bool:
    return bool(page(database, [subject], size=1, secrets=secrets, newest=False))


def entries_of_change(database: sqlite3.Connection, change: int) -> list[Entry]:
    query = _ENTRIES.format(source="log") + "WHERE log.change = ? ORDER BY log.id"
    return _entries(database, database.execute(query, (change,)))


def mention(subject: Subject) -> str:
    """A subject as the log's index has it."""
    return f"{subject[0]} {key(subject[1])}"


def _as_players_see(database: sqlite3.Connection, entry: Entry) -> Entry:
    """A gap in the numbers would show where the GM did something in secret."""
    number = partial(players_number, database)
    return replace(entry, id=number(entry.id), fact=for_players(entry.fact, number))


def players_number(database: sqlite3.Connection, entry: int) -> int:
    query = "SELECT count FROM secrets WHERE entry <= ? ORDER BY entry DESC LIMIT 1"
    found = database.execute(query, (entry,)).fetchone()
    return entry - (int(found[0]) if found else 0)


def gms_number(database: sqlite3.Connection, number: int) -> int:
    query = "SELECT count FROM secrets WHERE entry - count < ? ORDER BY entry - count DESC, 1 DESC"
    found = database.execute(f"{query} LIMIT 1", (number,)).fetchone()
    return number + (int(found[0]) if found else 0)


def _entries(database: sqlite3.Connection, rows: sqlite3.Cursor) -> list[Entry]:
    return [
        Entry(number, decode(f'"{at}"', datetime), _fact(database, text), secret > 0, undone > 0)
        for number, at, text, secret, undone in rows
    ]


def _fact(database: sqlite3.Connection, text: str) -> Fact:
    if not isinstance(fact := FACTS.read(text), Reversal):
        return fact
    query = "SELECT fact FROM log WHERE id IN (?, ?) ORDER BY id"
    ends = [FACTS.read(each) for (each,) in database.execute(query, (fact.first, fact.last))]
    # A downtime's summary comes after its checks.
    summaries = [each for each in ends if isinstance(each, DowntimeTaken)]
    return replace(fact, what=next(iter([*summaries, *ends]), None))
