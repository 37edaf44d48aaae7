"""A sheet's text, changed in place so that its comments, order and spellings stay."""

from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from rollwright.rules.editing.layout import Layout
from rollwright.values.names import key, many, slug

Table = MutableMapping[str, Any]


class Document:
    def __init__(self, text: str) -> None:
        self._layout = Layout(text)
        self.root = tomlkit.parse(self._layout.bare)

    @property
    def text(self) -> str:
        return self._layout.restored(tomlkit.dumps(self.root))

    def get(self, name: str, table: Table | None = None) -> Any:
        table = self.root if table is None else table
        return table.get(_spelling(table, name))

    def put(self, name: str, value: object, table: Table | None = None) -> None:
        table = self.root if table is None else table
        table[_spelling(table, name)] = value

    def put_entry(
        self,
        section: str,
        name: str,
        value: object,
        full_name: Callable[[str], str] = str,
        *,
        written_as: str = "",
    ) -> None:
        """Set a name in a table, or remove it for None. `full_name` reads a shortened one."""
        if self.get(section) is None:
            if value is None:
                return
            self.put(section, {})
        table = self.get(section)
        written = next((each for each in table if key(full_name(each)) == key(name)), None)
        if value is not None:
            table[written or written_as or slug(name)] = value
        elif written is not None:
            del table[written]

    def put_nested(self, path: list[str], fields: Mapping[str, object]) -> None:
        """Set a table that lies within others, which are made if they are missing."""
        table: Table = self.root
        for name in path[:-1]:
            if self.get(name, table) is None:
                inline = isinstance(table, InlineTable)
                self.put(name, tomlkit.inline_table() if inline else tomlkit.table(), table)
            table = self.get(name, table)
        self.put(path[-1], _inline(fields), table)

    def lists(self, name: str, item: str) -> bool:
        return key(item) in map(key, many(self.get(name)))

    def add_to(self, name: str, item: str) -> None:
        if not isinstance(self.get(name), Array):
            self.put(name, [] if self.get(name) is None else [self.get(name)])
        self.get(name).append(item)

    def remove_from(self, name: str, item: str) -> None:
        items = self.get(name)
        if not isinstance(items, Array):
            self.put(name, [])
            return
        for index in reversed(range(len(items))):
            if key(items[index]) == key(item):
                del items[index]

    def grants(self) -> list[Table]:
        written = self.get("grants")
        return list(written) if isinstance(written, list) else [written] if written else []

    def remove_grants(self, source: str) -> int:
        """Returns how many there were."""
        grants, written = self.grants(), self.get("grants")
        places = [
            at for at, each in enumerate(grants) if key(self.get("source", each)) == key(source)
        ]
        if places and len(places) == len(grants):
            del self.root[_spelling(self.root, "grants")]
        else:
            for place in reversed(places):
                del written[place]
        return len(places)

    def add_grant(self, fields: dict[str, Any]) -> None:
        written = self.get("grants")
        grant = tomlkit.inline_table() if isinstance(written, Array) else tomlkit.table()
        for name, value in fields.items():
            grant[name] = _inline(value) if isinstance(value, dict) else value
        if not isinstance(written, AoT | Array):
            earlier = [each.unwrap() for each in self.grants()]  # type: ignore[attr-defined]
            self.put("grants", tomlkit.item(earlier) if earlier else tomlkit.aot())
        self.get("grants").append(grant)


def _spelling(table: Table, name: str) -> str:
    return next((written for written in table if key(written) == key(name)), name)


def _inline(fields: Mapping[str, Any]) -> Table:
    table = tomlkit.inline_table()
    table.update(fields)
    return table
