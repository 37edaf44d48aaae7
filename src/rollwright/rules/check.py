"""Checks: their odds before the roll, and their working after it."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Unpack

from msgspec import Struct

from rollwright.dice.distribution import Distribution
from rollwright.dice.rolling import Roll, roll_tree
from rollwright.dice.sources import Seed, Source, source_for
from rollwright.errors import listed
from rollwright.rules.plan import Attempt, Options, Plan, plans_for
from rollwright.rules.sheet import Sheet


class Term(Struct, frozen=True):
    """One part of a check's total."""

    source: str
    roll: Roll

    @property
    def value(self) -> int:
        return self.roll.total


class CheckOdds(Struct, frozen=True):
    """What a check could give. Nothing has been rolled."""

    plan: Plan
    dc: int | None

    @property
    def skill(self) -> str | None:
        """What is rolled, as `sleight-of-hand`. None for a bare bonus."""
        return self.plan.skill.slug if self.plan.skill else None

    @property
    def expression(self) -> str:
        """The whole check in dice notation."""
        return self.plan.expression

    @property
    def distribution(self) -> Distribution:
        return self.plan.odds

    @property
    def mean(self) -> Fraction:
        return self.plan.odds.mean

    @property
    def automatic(self) -> bool:
        """Whether the DC is so low that the rules ask for no roll."""
        settings = self.plan.rules.settings
        return (
            settings.automatic_success and self.dc is not None and self.dc <= settings.automatic_dc
        )

    @property
    def chance(self) -> Fraction | None:
        """The chance of success, if there is a DC."""
        if self.dc is None:
            return None
        return Fraction(1) if self.automatic else self.plan.odds.at_least(self.dc)

    def __repr__(self) -> str:
        return f"<CheckOdds {self.plan.who}: {self.expression}>"


class Check(CheckOdds, frozen=True):
    """A check that has been made."""

    terms: tuple[Term, ...]
    """The check die, then what was added. Empty after an automatic success."""
    by_hand: bool

    @property
    def total(self) -> int | None:
        """None after an automatic success."""
        return sum(term.value for term in self.terms) if self.terms else None

    @property
    def natural(self) -> int | None:
        """What the check die showed; with advantage or disadvantage, the die that was kept."""
        return self.terms[0].value if self.terms else None

    @property
    def margin(self) -> int | None:
        """The total minus the DC."""
        total = self.total
        return None if total is None or self.dc is None else total - self.dc

    @property
    def success(self) -> bool | None:
        """None if there is no DC."""
        margin = self.margin
        return None if self.dc is None else margin is None or margin >= 0

    def __repr__(self) -> str:
        return f"<Check {self.plan.who}: {self.expression} = {self.total}>"


def check_odds(
    who: Sheet | int,
    skill: str | Sequence[str] | None = None,
    *,
    dc: int | str | None = None,
    **options: Unpack[Options],
) -> CheckOdds:
    """The odds of a check, without rolling it."""
    plans = plans_for(Attempt(who, skill, **options))
    number = None if dc is None else plans[0].rules.dc(dc)
    return CheckOdds(best_plan(plans, lambda plan: CheckOdds(plan, number).chance or 0), number)


def check(
    who: Sheet | int,
    skill: str | Sequence[str] | None = None,
    *,
    dc: int | str | None = None,
    seed: Seed | None = None,
    faces: Iterable[int] | None = None,
    **options: Unpack[Options],
) -> Check:
    """Roll a check. `dc` is a number or a name such as "difficult"."""
    source = source_for(seed, faces)
    result = roll_check(check_odds(who, skill, dc=dc, **options), source)
    source.finish()
    return result


def roll_check(odds: CheckOdds, source: Source) -> Check:
    """Roll a planned check. The caller finishes the source."""
    plan = odds.plan
    terms: tuple[Term, ...] = ()
    if not odds.automatic:
        terms = tuple(Term(name, roll_tree(tree, source)) for name, tree in plan.parts)
    return Check(plan, odds.dc, terms, source.by_hand)


def best_plan(plans: list[Plan], chance: Callable[[Plan], Fraction | int]) -> Plan:
    """The plan with the best chance; of equals the higher mean, and then the first offered."""
    if len(plans) == 1:
        return plans[0]
    best = max(plans, key=lambda plan: (chance(plan), plan.odds.mean))
    return best.noting(f"The best of {listed(plan.skill.name for plan in plans if plan.skill)}.")
