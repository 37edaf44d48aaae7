"""Conditions on a roll, such as `@natural = 20 or @margin >= 10`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise, repeat
from operator import and_, eq, ge, gt, le, lt, or_
from typing import Any

from msgspec import Struct

from rollwright.dice.formulas import Column, combine, each_case, evaluate, fold
from rollwright.dice.limits import MOST_CHARACTERS
from rollwright.dice.parser import parse
from rollwright.dice.tree import Node, Number, Variable, has_dice, variables_in
from rollwright.errors import LimitError, NotAllowedError, quoted


def _differs(left: float, right: float) -> bool:
    """Unlike !=, it is false for a die that a passive check never rolled."""
    return left < right or left > right


_RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": le,
    "≤": le,
    ">=": ge,
    "≥": ge,
    "!=": _differs,
    "≠": _differs,
    "==": eq,
    "=": eq,
    "<": lt,
    ">": gt,
}
_RELATION = re.compile(f"({'|'.join(_RELATIONS)})")
_SLIPS = {"=>": ">=", "=<": "<=", "<>": "!=", "||": "or", "&&": "and", "&": "and", "|": "or"}
_SLIP = re.compile("|".join(map(re.escape, _SLIPS)))
_OR, _AND = (re.compile(rf"(?<![@\w]){word}(?!\w)", re.IGNORECASE) for word in ("or", "and"))


class Clause(Struct, frozen=True):
    """One comparison."""

    left: Node
    relation: str
    right: Node

    def holds(self, values: Mapping[str, Column]) -> Column:
        left, right = evaluate(self.left, values), evaluate(self.right, values)
        return combine(_RELATIONS[self.relation], left, right)


class Criterion(Struct, frozen=True):
    """It holds if all the clauses of any one choice do."""

    text: str
    choices: tuple[tuple[Clause, ...], ...]

    @classmethod
    def read(cls, text: str) -> "Criterion":
        """The condition in this `text`."""
        if len(text) > MOST_CHARACTERS:
            raise LimitError(f"A condition has at most {MOST_CHARACTERS:,} characters. Shorten it.")
        if slip := _SLIP.search(text):
            raise NotAllowedError(f"{slip[0]} means nothing here. Write {_SLIPS[slip[0]]}.")
        choices = (
            tuple(clause for part in _AND.split(choice) for clause in _clauses(part.strip()))
            for choice in _OR.split(text)
        )
        return cls(" ".join(text.split()), tuple(choices))

    @property
    def clauses(self) -> list[Clause]:
        return [clause for choice in self.choices for clause in choice]

    @property
    def formulas(self) -> list[Node]:
        return [side for each in self.clauses for side in (each.left, each.right)]

    @property
    def reads(self) -> set[str]:
        """The names of its variables."""
        return {name for side in self.formulas for name in variables_in(side)}

    def holds(self, values: Mapping[str, Column]) -> Column:
        """Whether it holds, in each case that the `values` describe."""
        each = [fold(and_, [e.holds(values) for e in choice]) for choice in self.choices]
        return fold(or_, each)


def first_holding(criteria: Sequence[Criterion], values: Mapping[str, Column]) -> list[int]:
    """For each of the totals in `values`, which is the first to hold. If none does, one more."""
    columns = [each_case(each.holds(values)) for each in criteria]
    otherwise = repeat(True, len(values["total"]))
    return [case.index(True) for case in zip(*columns, otherwise, strict=False)]


def _clauses(text: str) -> Iterator[Clause]:
    """`7 <= @total <= 9` is two. A variable by itself holds if it is above 0."""
    parts = _RELATION.split(text)
    if any(each.count("(") != each.count(")") for each in parts):
        raise NotAllowedError(
            'Brackets cannot hold a comparison. Leave them out: "and" is worked out before "or".'
        )
    if not all(map(str.strip, parts)):
        raise NotAllowedError(f"{quoted(text)} is incomplete. Write it as in @margin >= 10.")
    sides = [*map(fixed_formula, parts[::2])]
    if len(sides) == 1 and not isinstance(sides[0], Variable):
        raise NotAllowedError(f"{quoted(text)} compares nothing. Write it as in @natural = 20.")
    if len(sides) == 1:
        yield Clause(sides[0], ">", Number(0))
    for (left, right), relation in zip(pairwise(sides), parts[1::2], strict=True):
        yield Clause(left, relation, right)


def fixed_formula(text: str) -> Node:
    if word := re.search(r"(?<![@\w\[])(?!min|max|floor|ceil)[A-Za-z_]{3}\w*(?![^\[]*\])", text):
        raise NotAllowedError(f"{quoted(word[0])} is no number. For a variable, write @{word[0]}.")
    tree, _ = parse(text)
    if has_dice(tree):
        raise NotAllowedError("This must be a fixed number. Remove the dice.")
    return tree
