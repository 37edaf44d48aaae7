"""A sheet part-way through being checked."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from msgspec import Struct

from rollwright.files.reading import Problems
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.shape import GrantEntry, SheetFile
from rollwright.values.names import Named

Item = TypeVar("Item", bound=Named)
Value = TypeVar("Value")


class Draft(Struct):
    """The file, its rules, and what has been found so far."""

    file: SheetFile
    rules: Ruleset
    problems: Problems
    text: str
    notes: list[str] = []

    def resolved(
        self, section: str, table: Mapping[str, Value], find: Callable[[str], Item]
    ) -> Iterator[tuple[Item, Value, str]]:
        """Each entry of a table: what it names, its value, and its path for a problem."""
        seen = set()
        for name, value in table.items():
            where = f"{section}.{name}"
            for item in self.problems.each(where, [name], find):
                if item.name in seen:
                    self.problems.add(where, f"{item.name} is given twice. Keep one of the two.")
                else:
                    seen.add(item.name)
                    yield item, value, where

    def is_signed(self, where: str, number: int) -> bool:
        """Whether a number was written with a plus, which TOML itself forgets."""
        name = re.escape(where.partition(".")[2])
        return re.search(rf"""{name}["']?[ \t]*=[ \t]*["']?\+{number}\b""", self.text) is not None

    def grants(self) -> Iterator[tuple[GrantEntry, str]]:
        """Each grant, with its path for a problem."""
        for place, grant in enumerate(self.file.grants, start=1):
            yield grant, f"grants {place}"
