"""Every way that a check's dice can fall, in as much detail as a rule asks for."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from math import nan
from typing import TypeAlias

from msgspec import Struct

from rollwright.dice.counting import with_counts
from rollwright.dice.distribution import Distribution
from rollwright.dice.formulas import Column
from rollwright.dice.limits import size_of
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.tree import Node, Sum
from rollwright.dice.weights import Work

Counts: TypeAlias = Mapping[str, Collection[int]]
"""The faces that each of a ruleset's counts is of."""
Shown: TypeAlias = Mapping[str, float]
"""What conditions can read of a check die that has fallen."""


def shown_by(natural: int, faces: Sequence[int], counts: Counts) -> Shown:
    counted = {name: sum(face in each for face in faces) for name, each in counts.items()}
    return {"natural": natural, "dice": len(faces), **counted}


def unrolled(counts: Counts) -> Shown:
    """For a passive check. No comparison with these holds."""
    return dict.fromkeys(("natural", "dice", *counts), nan)


class Cases(Struct, frozen=True):
    """Some of the ways to fall. Each has its `ways` multiplied by `times`."""

    values: dict[str, Column]
    """The total is always a list."""
    ways: Sequence[int]
    times: int = 1


class Falls(Struct, frozen=True, dict=True):
    """A check's dice, before they fall."""

    die: Node
    added: tuple[Node, ...]
    counts: Counts
    shown: Shown | None = None
    """If the check die is only a number by now, what it showed."""

    @property
    def tree(self) -> Node:
        return Sum((self.die, *self.added))

    @cached_property
    def odds(self) -> Distribution:
        """Of the total."""
        return odds_of_tree(self.tree)

    def cases(self, reads: frozenset[str]) -> tuple[list[Cases], int]:
        """With a value for each variable of the dice that is among `reads`; and all their ways."""
        if reads not in self._known:
            cases = [*self._cases(reads, Work.current())]
            self._known[reads] = cases, sum(sum(each.ways) * each.times for each in cases)
        return self._known[reads]

    @cached_property
    def _known(self) -> dict[frozenset[str], tuple[list[Cases], int]]:
        return {}

    def _cases(self, reads: frozenset[str], work: Work) -> Iterator[Cases]:
        names = [each for each in self.counts if each in reads]
        fixed = {"dice": size_of(self.die).dice} if self.shown is None else {**self.shown}
        if self.shown is not None or not (names or "natural" in reads):
            totals, ways = _columns(self.odds)
            yield Cases(fixed | {"total": totals}, ways)
            return
        if names:
            naturals, counts, ways = with_counts(self.die, [self.counts[e] for e in names], work)
        else:
            (naturals, ways), counts = _columns(odds_of_tree(self.die, work)), []
        of_die = {"natural": naturals, **dict(zip(names, counts, strict=True))}
        if not self.added:
            yield Cases(fixed | of_die | {"total": naturals}, ways)
            return
        amounts, their_ways = _columns(odds_of_tree(Sum(self.added), work))
        work.steps(2 * len(naturals) * len(amounts), 0)
        # The longer of the two makes the lists, since those are worked through the faster.
        if len(naturals) >= len(amounts):
            for amount, times in zip(amounts, their_ways, strict=True):
                totals = [each + amount for each in naturals] if amount else naturals
                yield Cases(fixed | of_die | {"total": totals}, ways, times)
            return
        for at, natural in enumerate(naturals):
            own = {name: column[at] for name, column in of_die.items()}
            yield Cases(
                fixed | own | {"total": [natural + e for e in amounts]}, their_ways, ways[at]
            )


def _columns(odds: Distribution) -> tuple[list[int], list[int]]:
    totals, ways = zip(*odds.ways(), strict=True)
    return [*totals], [*ways]
