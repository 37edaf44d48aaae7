"""Group checks: everyone rolls, and the group passes when enough of them do."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, Generic, TypeVar

from flint import fmpz_poly
from msgspec import Meta, Struct

from rollwright.arguments import checked
from rollwright.dice.sources import Seed, Source, source_for
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.results import Logged
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check, CheckFacts, CheckOdds, odds_of_attempt, roll_check
from rollwright.rules.checks.crowds import each_time
from rollwright.rules.rulesets.ruleset import Ruleset

Member = TypeVar("Member", bound=CheckFacts)


class Tally(Struct, frozen=True):
    """How a group did."""

    passes: int
    members: int
    pass_mark: int | None = None

    @classmethod
    def of(cls, successes: Sequence[bool | None], pass_mark: int | None = None) -> "Tally | None":
        """A count of these `successes`, toward any `pass_mark`. None if nobody met a DC."""
        if not successes or None in successes:
            return None
        return cls(successes.count(True), len(successes), pass_mark)

    @property
    def needed(self) -> int:
        return self.pass_mark or _half(self.members)

    @property
    def success(self) -> bool:
        return self.passes >= self.needed


class Group(Logged, Generic[Member], frozen=True):
    checks: Annotated[tuple[Member, ...], Meta(min_length=1)]
    chance: Fraction | None
    """The chance that the group passes, if there is a DC."""
    pass_mark: int | None = None
    """How many must succeed, if the GM said. Otherwise it is half."""
    is_crowd: bool = False
    """Whether it is one roller's check, made many times."""

    @property
    def needed(self) -> int:
        return self.pass_mark or _half(len(self.checks))

    @property
    def dc(self) -> int | None:
        return self.checks[0].dc


class GroupOdds(Group[CheckOdds], frozen=True):
    """What a group check could give. Nothing has been rolled."""


class GroupCheck(Group[Check], frozen=True):
    """A group check that has been made."""

    @property
    def tally(self) -> Tally | None:
        return Tally.of([check.success for check in self.checks], self.pass_mark)

    @property
    def passes(self) -> int:
        return self.tally.passes if self.tally else 0

    @property
    def success(self) -> bool | None:
        """None if there was no DC."""
        return self.tally.success if self.tally else None


def group_odds(
    attempts: Sequence[Attempt], dc: int | str | None, hide_dc: bool, needed: int | None = None
) -> GroupOdds:
    checks = tuple(each_time(attempts, lambda attempt: odds_of_attempt(attempt, dc, hide_dc)))
    refuse_bad_pass_mark(needed, len(checks), checks[0].chance is not None)
    return GroupOdds(checks, group_chance(checks, needed), needed, len(attempts) == 1 < len(checks))


def refuse_bad_pass_mark(needed: int | None, rollers: int, is_judged: bool) -> None:
    if needed is not None and not is_judged:
        raise NotAllowedError("A pass mark needs a DC.", Remedy("Give {dc}."))
    if needed is not None and not 1 <= needed <= rollers:
        problem = f"The pass mark must be from 1 to {rollers}, the number who roll."
        raise NotAllowedError(problem).about("needed")


def group_chance(checks: Sequence[CheckFacts], needed: int | None) -> Fraction | None:
    chances = Counter(check.chance for check in checks if check.chance is not None)
    if not chances:
        return None
    # Coefficient k counts the ways for exactly k members to pass.
    factors = (
        fmpz_poly([each.denominator - each.numerator, each.numerator]) ** times
        for each, times in chances.items()
    )
    ways = prod(factors, start=fmpz_poly([1]))
    passing = ways.right_shift(needed or _half(len(checks)))
    return Fraction(int(passing(1)), int(ways(1)))


def roll_group(odds: GroupOdds, source: Source) -> GroupCheck:
    """Roll a planned group check. The caller finishes the source."""
    checks = [roll_check(each, source) for each in odds.checks]
    listed = in_order(checks, odds.checks[0].plan.rules)
    return GroupCheck(listed, odds.chance, odds.pass_mark, odds.is_crowd)


def in_order(checks: Sequence[Check], rules: Ruleset) -> tuple[Check, ...]:
    """As they were rolled; or for a roll such as initiative, from the best total."""
    rolls = (rules.rolls.get(check.skill_name or "") for check in checks)
    if all(each and each.ranked for each in rolls):
        return tuple(
            sorted(checks, key=lambda check: (check.total or 0) * (1 if check.rolls_under else -1))
        )
    return tuple(checks)


@checked
def check_many(
    attempt: Attempt,
    *,
    dc: int | str | None = None,
    needed: int | None = None,
    seed: Seed | None = None,
    faces: Iterable[int] | None = None,
) -> GroupCheck:
    """Roll an `attempt` as often as its `times` says. `dc`, `seed` and `faces` are as for `check`.

    needed: How many must succeed for them to pass as a group, if not half.
    """
    source = source_for(seed, faces)
    result = roll_group(group_odds([attempt], dc, False, needed), source)
    source.finish()
    return result


def _half(members: int) -> int:
    return (members + 1) // 2
