"""A sheet's text, changed in place so that its comments, order and spellings stay."""

import re
from collections.abc import Callable, MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array
from tomlkit.items import Table as Section

from rollwright.rules.names import key, slug

Table = MutableMapping[str, Any]

_CRAMPED_TABLE = re.compile(r"^([^#\n].*\n)(?=\[)", re.MULTILINE)


class Document:
    def __init__(self, text: str) -> None:
        self.root = tomlkit.parse(text if text.endswith("\n") else f"{text}\n")
        self._is_spaced = not _CRAMPED_TABLE.search(text)

    @property
    def text(self) -> str:
        """With a blank line before each table, if that was so before the change."""
        text = tomlkit.dumps(self.root)
        return _CRAMPED_TABLE.sub("\\1\n", text) if self._is_spaced else text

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
            _remove(table, written)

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

    def add_grant(self, fields: dict[str, Any]) -> None:
        written = self.get("grants")
        grant = tomlkit.inline_table() if isinstance(written, Array) else tomlkit.table()
        for name, value in fields.items():
            grant[name] = _inline(value) if isinstance(value, dict) else value
        if not isinstance(written, AoT | Array):
            earlier = [each.unwrap() for each in self.grants()]  # type: ignore[attr-defined]
            self.put("grants", tomlkit.item(earlier) if earlier else tomlkit.aot())
        self.get("grants").append(grant)


def _remove(table: Table, name: str) -> None:
    """A comment on the removed line stays, on a line of its own."""
    comment = table[name].trivia.comment
    del table[name]
    if comment and isinstance(table, Section):
        table.add(tomlkit.comment(comment.lstrip("# ")))


def _spelling(table: Table, name: str) -> str:
    return next((written for written in table if key(written) == key(name)), name)


def _inline(fields: dict[str, Any]) -> Table:
    table = tomlkit.inline_table()
    table.update(fields)
    return table
