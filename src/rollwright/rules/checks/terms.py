"""The parts of a check's total, and how each is rolled."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from rollwright.dice.rolling import Roll, rolling
from rollwright.dice.sources import SYSTEM, Source
from rollwright.dice.throws import Die
from rollwright.dice.tree import Node, has_dice


class Term(Struct, frozen=True, omit_defaults=True):
    """One part of a check's total."""

    source: str
    expression: str
    value: int
    working: str
    dice: tuple[Die, ...] = ()

    @classmethod
    def of(cls, source: str, roll: Roll) -> "Term":
        """A `roll` as a term, with its `source`."""
        return cls(source, roll.expression, roll.total, roll.working, roll.dice)


@lru_cache(maxsize=512)
def term_roller(name: str, tree: Node) -> Callable[[Source], Term]:
    roll = rolling(tree)
    if has_dice(tree):
        return lambda source: Term.of(name, roll(source))
    fixed = Term.of(name, roll(SYSTEM))
    return lambda _: fixed


def roll_term(name: str, tree: Node, source: Source) -> Term:
    return term_roller(name, tree)(source)
