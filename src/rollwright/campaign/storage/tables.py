"""Typed access to the state of play. Every write remembers what it replaced, for undo."""

import sqlite3
from collections.abc import Callable
from typing import Any, Generic

from msgspec import Raw, Struct

from rollwright.campaign.storage.records import Codec, Record
from rollwright.campaign.storage.schema import TABLES

_ABSENT = Raw(b"null")


class StoredRow(Struct, frozen=True):
    """A row of any table. With no place, it says that there is no such row."""

    table: str
    key: str
    place: int | None = None
    body: Raw = _ABSENT

    def __post_init__(self) -> None:
        if self.table not in TABLES:
            raise ValueError(f"there is no table {self.table!r}")


class Records(Generic[Record]):
    def __init__(
        self,
        database: sqlite3.Connection,
        name: str,
        codec: Codec[Record],
        replaced: dict[Any, StoredRow],
        adjusted: Callable[[Record], Record] | None = None,
    ) -> None:
        """`adjusted` is given each record that is read."""
        self._database = database
        self._name = name
        self._codec = codec
        self._replaced = replaced
        self._adjusted = adjusted

    def __len__(self) -> int:
        return int(self._database.execute(f"SELECT count(*) FROM {self._name}").fetchone()[0])

    def get(self, key: str) -> Record | None:
        found = self._select("WHERE key = ?", key)
        return found[0] if found else None

    def text(self, key: str) -> str:
        """A record as it is stored."""
        query = f"SELECT coalesce((SELECT body FROM {self._name} WHERE key = ?), 'null')"
        return str(self._database.execute(query, (key,)).fetchone()[0])

    def all(self) -> list[Record]:
        """In the order that they were first put."""
        return self._select("ORDER BY place")

    def under(self, owner: str) -> list[Record]:
        """Those whose key is `owner`, a space, and more."""
        return self._select("WHERE key > ? AND key < ? ORDER BY place", f"{owner} ", f"{owner}!")

    def put(self, key: str, record: Record) -> None:
        self._remember(key)
        self._database.execute(
            f"INSERT INTO {self._name} (key, body) VALUES (?, ?) "
            "ON CONFLICT (key) DO UPDATE SET body = excluded.body",
            (key, self._codec.write(record)),
        )

    def delete(self, key: str) -> None:
        self._remember(key)
        restore(self._database, [StoredRow(self._name, key)])

    def _select(self, clause: str, *values: str) -> list[Record]:
        rows = self._database.execute(f"SELECT body FROM {self._name} {clause}", values)
        records = [self._codec.read(body) for (body,) in rows]
        return [*map(self._adjusted, records)] if self._adjusted else records

    def _remember(self, key: str) -> None:
        if (self._name, key) not in self._replaced:
            self._replaced[self._name, key] = row_now(self._database, self._name, key)


def row_now(database: sqlite3.Connection, table: str, key: str) -> StoredRow:
    found = database.execute(f"SELECT place, body FROM {table} WHERE key = ?", (key,)).fetchone()
    return StoredRow(table, key, found[0], Raw(found[1])) if found else StoredRow(table, key)


def restore(database: sqlite3.Connection, rows: list[StoredRow]) -> None:
    """Make these rows stand exactly as given."""
    for row in rows:
        database.execute(f"DELETE FROM {row.table} WHERE key = ?", (row.key,))
    for row in rows:
        if row.place is not None:
            values = (row.place, row.key, bytes(row.body).decode())
            database.execute(f"INSERT INTO {row.table} VALUES (?, ?, ?)", values)


def every_row(database: sqlite3.Connection) -> list[StoredRow]:
    return [
        StoredRow(table, key, place, Raw(body))
        for table in TABLES
        for place, key, body in database.execute(f"SELECT * FROM {table} ORDER BY place")
    ]
