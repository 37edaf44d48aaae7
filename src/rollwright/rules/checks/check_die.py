"""The check die of a roll that is being amended.

It is rolled again by the usual rule, with the faces that have fallen standing as they fell.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rollwright.dice.parser import parse
from rollwright.dice.printer import notation
from rollwright.dice.rolling import Roll, roll_tree
from rollwright.dice.sources import Source
from rollwright.dice.throws import Die
from rollwright.dice.tree import Extreme, Node, Number, Pool
from rollwright.errors import LimitError, NotAllowedError
from rollwright.rules.checks.check import Check
from rollwright.rules.checks.terms import Term, roll_term
from rollwright.rules.modifiers import Binder, Edge, with_rerolls
from rollwright.rules.rulesets.dice_rules import DieRules

Fallen: TypeAlias = tuple[int, tuple[int, ...]]
"""A natural roll, and the faces that conditions count."""

_MOST_TRIED = 3_000


class CheckDie(Struct, frozen=True):
    """What a check die is made of, and what it has shown so far."""

    source: str
    rules: DieRules
    binder: Binder
    rating: int | None
    edge: Edge
    cancelled: bool
    reroll: int
    floor: int
    fallen: tuple[Die | None, ...]
    """In the order that a roll asks for them. None is a die that has yet to fall."""
    spare: tuple[Die, ...] = ()
    """Those that fell, and that a lower rating has since taken away."""

    @classmethod
    def of(cls, check: Check, rules: DieRules, binder: Binder) -> "CheckDie":
        if check.is_passive:
            raise NotAllowedError("That check was passive, and has no die to change.")
        term, plain = check.terms[0], rules.die_for(binder, check.rating, check.edge)
        reroll = floor = 0
        match tree := parse(term.expression)[0]:
            case _ if notation(plain) == term.expression:
                pass
            case Pool():
                reroll, floor = tree.reroll.condition.value if tree.reroll else 0, tree.floor or 0
            case Extreme("max", (_, Number(least))):
                floor = least
        edges = check.edge, check.cancelled
        die = cls(
            term.source,
            rules,
            binder,
            check.rating,
            *edges,
            reroll,
            floor,
            term.dice,
            check.spare_dice,
        )
        if notation(die.tree) != term.expression:
            raise NotAllowedError("The check die has changed since that roll. Roll afresh.")
        return die

    @property
    def tree(self) -> Node:
        plain = self.rules.die_for(self.binder, self.rating, self.edge)
        return with_rerolls(plain, self.reroll, self.floor)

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
            was_first = rest[0] is None or first[0] is None or first[0].face <= rest[0].face
            fallen = (*first, *rest[1:]) if was_first else first
        source = self.source.replace(f", with {self.edge}", "")
        return replace(self, source=source, edge=None, cancelled=True, fallen=fallen)

    def with_rerolls(self, name: str, reroll: int, floor: int) -> "CheckDie":
        raised = replace(self, reroll=max(self.reroll, reroll), floor=max(self.floor, floor))
        return self if raised == self else replace(raised, source=f"{self.source}, {name}")

    @property
    def _standing(self) -> tuple[Die | None, ...]:
        """A reroll must be a new die, so it never takes a spare one."""
        return self.fallen if self.reroll else self.fallen + self.spare

    def rolled(self, source: Source) -> tuple[Term, tuple[Die, ...]]:
        """With the dice that are now spare. A higher rating would bring those back as they fell."""
        replay = _Replay(self._standing, source.draw)
        term = roll_term(self.source, self.tree, replay)
        return term, () if self.rating is None else replay.left_over()

    def chances(self) -> dict[Fallen, Fraction]:
        """Of each result, over every way that the new dice could fall."""
        chances: defaultdict[Fallen, Fraction] = defaultdict(Fraction)
        pending: list[tuple[tuple[Die, ...], Fraction]] = [((), Fraction(1))]
        tree = self.tree
        for _ in range(_MOST_TRIED):
            new, chance = pending.pop()
            try:
                roll = roll_tree(tree, _Replay(self._standing, _Replay(new, _ask).draw))
                chances[fallen_in(roll)] += chance
            except _UnrolledError as wanted:
                sides = len(wanted.faces)
                dice = (Die(sides, face, True) for face in wanted.faces[:_MOST_TRIED])
                pending += [((*new, die), chance / sides) for die in dice]
            if not pending:
                return chances
        raise LimitError("These dice could fall in too many ways to try them all.")

    @property
    def settled(self) -> Fallen | None:
        """Its result, if no new die is needed."""
        try:
            return fallen_in(roll_tree(self.tree, _Replay(self._standing, _ask)))
        except _UnrolledError:
            return None


def replayed(term: Term) -> Roll:
    """The roll that a term came from."""
    return roll_tree(parse(term.expression)[0], _Replay(term.dice, _ask))


def fallen_in(roll: Roll) -> Fallen:
    return roll.total, tuple(sorted(roll.first_faces))


class _Replay:
    """Gives the faces of some dice, each to a die of its own size, and draws any others."""

    by_hand = False

    def __init__(
        self, fallen: Iterable[Die | None], draw: Callable[[int, int, int], Sequence[int]]
    ) -> None:
        self._draw = draw
        self._faces: defaultdict[int, deque[int | None]] = defaultdict(deque)
        sides = 0
        for die in fallen:
            sides = die.sides if die else sides
            self._faces[sides].append(die.face if die else None)

    def draw(self, count: int, sides: int, lowest: int) -> Sequence[int]:
        waiting = self._faces[sides]
        faces = [waiting.popleft() if waiting else None for _ in range(count)]
        new = iter(self._draw(faces.count(None), sides, lowest) if None in faces else ())
        return [next(new) if face is None else face for face in faces]

    def left_over(self) -> tuple[Die, ...]:
        waiting = ((sides, face) for sides, faces in self._faces.items() for face in faces)
        return tuple(Die(sides, face, False) for sides, face in waiting if face is not None)

    def finish(self) -> None:
        """A die that no longer counts is left over."""


class _UnrolledError(Exception):
    def __init__(self, faces: range) -> None:
        self.faces = faces


def _ask(count: int, sides: int, lowest: int) -> Sequence[int]:
    raise _UnrolledError(range(lowest, lowest + sides))
