"""The check die of a roll that is being amended.

It is rolled again by the usual rule, with the faces that have fallen standing as they fell.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rollwright.dice.parser import parse
from rollwright.dice.rolling import roll_tree
from rollwright.dice.sources import Source
from rollwright.dice.tree import Extreme, Node, Number, Pool
from rollwright.errors import LimitError, NotAllowedError
from rollwright.rules.checks.check import Check, Term, roll_term
from rollwright.rules.modifiers import Edge, with_edge, with_rerolls

_MOST_TRIED = 3_000


class CheckDie(Struct, frozen=True):
    """What a check die is made of, and what it has shown so far."""

    source: str
    plain: Node
    edge: Edge
    cancelled: bool
    reroll: int
    floor: int
    fallen: tuple[int | None, ...]
    """In the order that a roll asks for them. None is a die that has yet to fall."""

    @classmethod
    def of(cls, check: Check, plain: Node) -> "CheckDie":
        if check.is_passive:
            raise NotAllowedError("That check was passive, and has no die to change.")
        term = check.terms[0]
        reroll = floor = 0
        match tree := parse(term.expression)[0]:
            case Pool() if tree != plain:
                reroll, floor = tree.reroll.condition.value if tree.reroll else 0, tree.floor or 0
            case Extreme("max", (_, Number(least))) if tree != plain:
                floor = least
        faces = tuple(each.face for each in term.dice)
        die = cls(term.source, plain, check.edge, check.cancelled, reroll, floor, faces)
        if die.tree != tree:
            raise NotAllowedError("The check die has changed since that roll. Roll afresh.")
        return die

    @property
    def tree(self) -> Node:
        return with_rerolls(with_edge(self.plain, self.edge), self.reroll, self.floor)

    def with_edge(self, edge: Edge) -> "CheckDie":
        """If the two cancel out, the die that was rolled first stands alone."""
        if edge in (None, self.edge) or self.cancelled:
            return self
        first, rest = self.fallen[:1], self.fallen[1:]
        if self.edge is None:  # both dice fall before any reroll
            fallen = (*first, None, *rest) if self.reroll and first else self.fallen
            return replace(self, source=f"{self.source}, with {edge}", edge=edge, fallen=fallen)
        fallen = self.fallen
        if self.reroll and rest:
            was_first = rest[0] is None or (first[0] or 0) <= rest[0]
            fallen = (*first, *rest[1:]) if was_first else first
        source = self.source.replace(f", with {self.edge}", "")
        return replace(self, source=source, edge=None, cancelled=True, fallen=fallen)

    def with_rerolls(self, name: str, reroll: int, floor: int) -> "CheckDie":
        raised = replace(self, reroll=max(self.reroll, reroll), floor=max(self.floor, floor))
        return self if raised == self else replace(raised, source=f"{self.source}, {name}")

    def rolled(self, source: Source) -> Term:
        return roll_term(self.source, self.tree, _Replay(self.fallen, source.draw))

    def chances(self) -> dict[int, Fraction]:
        """Of each natural roll, over every way that the new dice could fall."""
        chances: dict[int, Fraction] = {}
        pending: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
        for _ in range(_MOST_TRIED):
            new, chance = pending.pop()
            try:
                total = roll_tree(self.tree, _Replay(self.fallen, _Replay(new, _ask).draw)).total
                chances[total] = chances.get(total, 0) + chance
            except _UnrolledError as wanted:
                faces = wanted.faces[:_MOST_TRIED]
                pending += [((*new, face), chance / len(wanted.faces)) for face in faces]
            if not pending:
                return chances
        raise LimitError("These dice could fall in too many ways to try them all.")

    @property
    def settled(self) -> int | None:
        """The natural roll, if no new die is needed."""
        try:
            return roll_tree(self.tree, _Replay(self.fallen, _ask)).total
        except _UnrolledError:
            return None


class _Replay:
    """Gives some faces, and draws any others."""

    by_hand = False

    def __init__(
        self, fallen: Iterable[int | None], draw: Callable[[int, int, int], Sequence[int]]
    ) -> None:
        self._fallen, self._draw = iter(fallen), draw

    def draw(self, count: int, sides: int, lowest: int) -> Sequence[int]:
        faces = [next(self._fallen, None) for _ in range(count)]
        new = iter(self._draw(faces.count(None), sides, lowest) if None in faces else ())
        return [next(new) if face is None else face for face in faces]

    def finish(self) -> None:
        """A die that no longer counts is left over."""


class _UnrolledError(Exception):
    def __init__(self, faces: range) -> None:
        self.faces = faces


def _ask(count: int, sides: int, lowest: int) -> Sequence[int]:
    raise _UnrolledError(range(lowest, lowest + sides))
