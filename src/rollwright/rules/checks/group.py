"""Group checks: everyone rolls, and the group passes when at least half of them do."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, Generic, TypeVar

from flint import fmpz_poly
from msgspec import Meta, Struct

from rollwright.dice.sources import Source
from rollwright.results import Logged
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check, CheckFacts, CheckOdds, odds_of_attempt, roll_check

Member = TypeVar("Member", bound=CheckFacts)


class Tally(Struct, frozen=True):
    """How a group did."""

    passes: int
    members: int

    @classmethod
    def of(cls, successes: Sequence[bool | None]) -> "Tally | None":
        """A count of these `successes`. None if nobody rolled against a DC."""
        if not successes or None in successes:
            return None
        return cls(successes.count(True), len(successes))

    @property
    def needed(self) -> int:
        return _half(self.members)

    @property
    def success(self) -> bool:
        return self.passes >= self.needed


class Group(Logged, Generic[Member], frozen=True):
    checks: Annotated[tuple[Member, ...], Meta(min_length=1)]
    chance: Fraction | None
    """The chance that the group passes, if there is a DC."""

    @property
    def needed(self) -> int:
        return _half(len(self.checks))

    @property
    def dc(self) -> int | None:
        return self.checks[0].dc


class GroupOdds(Group[CheckOdds], frozen=True):
    """What a group check could give. Nothing has been rolled."""


class GroupCheck(Group[Check], frozen=True):
    """A group check that has been made."""

    @property
    def tally(self) -> Tally | None:
        return Tally.of([check.success for check in self.checks])

    @property
    def passes(self) -> int:
        return self.tally.passes if self.tally else 0

    @property
    def success(self) -> bool | None:
        """None if there was no DC."""
        return self.tally.success if self.tally else None


def group_odds(attempts: Sequence[Attempt], dc: int | str | None, hide_dc: bool) -> GroupOdds:
    checks = tuple(odds_of_attempt(attempt, dc, hide_dc) for attempt in attempts)
    chances = [check.chance for check in checks if check.chance is not None]
    if not chances:
        return GroupOdds(checks, None)
    # Coefficient k counts the ways for exactly k members to pass.
    factors = (fmpz_poly([each.denominator - each.numerator, each.numerator]) for each in chances)
    ways = prod(factors, start=fmpz_poly([1]))
    passing = ways.right_shift(_half(len(checks)))
    return GroupOdds(checks, Fraction(int(passing(1)), int(ways(1))))


def roll_group(odds: GroupOdds, source: Source) -> GroupCheck:
    """Roll a planned group check. The caller finishes the source."""
    return GroupCheck(tuple(roll_check(each, source) for each in odds.checks), odds.chance)


def _half(members: int) -> int:
    return (members + 1) // 2
