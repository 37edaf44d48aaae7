"""The chances of one side's checks against another's."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import product, starmap
from typing import get_args

from msgspec import Struct

from rollwright.dice.odds import weigh
from rollwright.dice.tree import Node, Sum
from rollwright.dice.weights import Weights, Work, comparison, tabulated
from rollwright.errors import NotAllowedError
from rollwright.rules.checks.check import best_plan
from rollwright.rules.checks.plan import Plan
from rollwright.rules.judging.falls import Falls, unrolled
from rollwright.rules.judging.standings import Standing, standings
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.rulesets.shape import Winner


class Chances(Struct, frozen=True):
    """The chance of each way that a contest can end."""

    first: Fraction
    second: Fraction
    stalemate: Fraction


class Entrant(Struct, frozen=True):
    """All of a check that matters to its chances. Those who are alike are worked out once."""

    die: Node
    added: tuple[Node, ...]
    rating: int | None
    is_passive: bool

    @classmethod
    def of(cls, plan: Plan) -> "Entrant":
        return cls(plan.die, plan.falls.added, plan.rating, plan.is_passive)


class Judge:
    """Works out one contest's chances, all within one allowance of work."""

    def __init__(self, ties: Winner, games: Sequence[Ruleset]) -> None:
        self.ties = ties
        self._work = Work.current()
        self._rules = next((each for each in games if not _has_only_totals(each)), None)
        for other in games if self._rules else ():
            if self._rules and other.scale != self._rules.scale:
                raise NotAllowedError(
                    f"{self._rules.name} and {other.name} judge rolls differently, so no roll "
                    "would be the better. Give both sides the same rules."
                )

    @cached_property
    def _totals(self) -> Callable[[Entrant], Weights]:
        return cache(lambda each: weigh(Sum((each.die, *each.added)), self._work))

    @cached_property
    def _standings(self) -> Callable[[Entrant], dict[Standing, int]]:
        return cache(self._standings_of)

    def all_chances(
        self, firsts: Sequence[Entrant], seconds: Sequence[Entrant]
    ) -> tuple[Chances, tuple[Chances, ...]]:
        """For the sides, and for each pair."""
        of_pair = cache(lambda own, other: self._chances([own], [other]))
        each = tuple(starmap(of_pair, product(firsts, seconds)))
        return each[0] if len(each) == 1 else self._chances(firsts, seconds), each

    def chances(self, firsts: Sequence[Plan], seconds: Sequence[Plan]) -> Chances:
        return self._chances([*map(Entrant.of, firsts)], [*map(Entrant.of, seconds)])

    def choose(
        self, firsts: list[list[Plan]], seconds: list[list[Plan]]
    ) -> tuple[list[Plan], list[Plan]]:
        """The first side chooses against the second's strongest skills, and the second answers."""
        strongest = [best_plan(each, lambda _: 0) for each in seconds]
        ours = [
            best_plan(each, lambda plan: self.chances([plan], strongest).first) for each in firsts
        ]
        theirs = [
            best_plan(each, lambda plan: self.chances(ours, [plan]).second) for each in seconds
        ]
        return ours, theirs

    def _chances(self, firsts: Sequence[Entrant], seconds: Sequence[Entrant]) -> Chances:
        weights = self._ranked({*firsts, *seconds})
        ours, theirs = ([weights[each] for each in side] for side in (firsts, seconds))
        shares = dict.fromkeys(get_args(Winner), Fraction(0))
        ends: tuple[Winner, ...] = ("first", self.ties, "second")
        for winner, share in zip(ends, comparison(ours, theirs, self._work), strict=True):
            shares[winner] += share
        return Chances(**shares)

    def _ranked(self, entrants: set[Entrant]) -> dict[Entrant, Weights]:
        """Each one's roll as a number, of which the greater wins."""
        if self._rules is None:
            return {each: self._totals(each) for each in entrants}
        found = {each: self._standings(each) for each in entrants}
        ranks = {each: at for at, each in enumerate(sorted(set().union(*found.values())))}
        return {
            entrant: tabulated({ranks[each]: count for each, count in ways.items()}, self._work)
            for entrant, ways in found.items()
        }

    def _standings_of(self, entrant: Entrant) -> dict[Standing, int]:
        assert self._rules is not None
        scale = self._rules.scale
        shown = unrolled(scale.counts) if entrant.is_passive else None
        falls = Falls(entrant.die, entrant.added, scale.counts, shown)
        return standings(falls, scale, entrant.rating)


def _has_only_totals(rules: Ruleset) -> bool:
    """A contest has no DC, so a game whose outcomes need one has only its totals."""
    return rules.scale.takes_dc and not rules.scale.rolls_under


def winner_by(first: Standing, second: Standing, ties: Winner) -> Winner:
    if first == second:
        return ties
    return "first" if first > second else "second"
