"""What an extended check will take: its checks, its cost and its time."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import ceil, fsum
from operator import mul
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.errors import LimitError, NotAllowedError
from rollwright.remedies import Remedy
from rollwright.results import Displayed
from rollwright.rules.checks.attempt import Attempt, Options
from rollwright.rules.checks.check import CheckOdds, best_plan, odds_of_plan
from rollwright.rules.checks.choices import plans_for, with_chosen
from rollwright.rules.checks.plan import Plan, rules_for
from rollwright.rules.projects.stages import Stage, stages_of
from rollwright.rules.projects.step import floor_of
from rollwright.rules.projects.terms import MOST_TOTAL, TermChanges, Terms, revised
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import Money, copper, in_gold
from rollwright.values.names import Texts
from rollwright.values.spans import NO_TIME, Span, in_days, minutes, worked_time

_ROUNDING = 1e-12


class Spread(Struct, frozen=True):
    """How much of something a project will take."""

    mean: float
    median: float
    p90: float
    """Nine times in ten it is this or less."""


class Forecast(Displayed, frozen=True, kw_only=True, dict=True):
    """The work left. Money is in copper and time in minutes, unless a name says otherwise."""

    rota: Sequence[Sequence[Stage]]
    """How each worker's check changes as their effects run out."""
    terms: Terms
    progress: int
    firsts: Sequence[Fraction]
    """How long it is until each worker's next check, from the soonest."""
    budget: int | None = None
    deadline: Fraction | None = None
    unfinished: Sequence[float]
    """Entry n is the chance of not being done after n checks."""
    ahead: tuple[str, ...] = ()
    """The projects that come first, and draw on the same budget and effects."""
    covers_queue: float | None = None
    """The chance that the budget is enough for those and for this one."""
    remarks: tuple[str, ...] = ()
    """What the figures suppose, where that is not plain."""

    @property
    def stages(self) -> Sequence[Stage]:
        """The first worker's."""
        return self.rota[0]

    @property
    def first(self) -> Fraction:
        return self.firsts[0]

    @cached_property
    def next_check(self) -> CheckOdds:
        return odds_of_plan(self.stages[0].plan)

    @cached_property
    def checks(self) -> Spread:
        return Spread(fsum(self.unfinished), self.checks_for(0.5), self.checks_for(0.9))

    @property
    def cost_gp(self) -> Spread:
        return self._spread(lambda checks: in_gold(checks * self.terms.cost))

    @property
    def days(self) -> Spread:
        spread = self._spread(lambda checks: in_days(self.time_for(checks)))
        if len(self.firsts) == 1:
            return spread
        # Several checks fall in one period, so the mean time is not that of the mean checks.
        times = (self.time_for(checks) for checks in range(len(self.unfinished) + 1))
        waits = (float(later - earlier) for earlier, later in pairwise(times))
        return replace(spread, mean=in_days(fsum(map(mul, waits, self.unfinished))))

    @property
    def within_budget(self) -> float | None:
        """The chance of finishing for no more than the budget, if there is one."""
        if self.budget is None:
            return None
        if self.covers_queue is not None:
            return self.covers_queue
        return self.done_by(self.budget // self.terms.cost) if self.terms.cost else 1.0

    @property
    def within_deadline(self) -> float | None:
        """The chance of finishing in time, if there is a deadline."""
        if self.deadline is None:
            return None
        return self.done_by(sum(checks_within(self.deadline, e, self._pace) for e in self.firsts))

    def done_by(self, checks: int) -> float:
        """The chance of needing no more than so many `checks`."""
        if checks >= len(self.unfinished):
            return 1.0
        left = self.unfinished[max(checks, 0)]
        return 0.0 if left > 1 - _ROUNDING else 1 - left

    def checks_for(self, chance: float) -> int:
        """The fewest checks that finish with at least this `chance`."""
        if not 0 <= chance <= 1:
            raise NotAllowedError(f"{chance} is not a chance. Give a number from 0 to 1.")
        return bisect_left(self.unfinished, True, key=lambda left: 1 - left >= chance - _ROUNDING)

    def time_for(self, checks: float) -> Fraction | float:
        """How long so many `checks` take, in minutes."""
        if not checks:
            return NO_TIME
        if len(self.firsts) == 1:
            return self.first + (checks - 1) * self._pace
        periods, place = divmod(ceil(checks) - 1, len(self.firsts))
        return self.firsts[place] + periods * self._pace

    @cached_property
    def _pace(self) -> Fraction:
        return self.terms.pace

    def _spread(self, measure: Callable[[float], float]) -> Spread:
        checks = self.checks
        return Spread(measure(checks.mean), measure(checks.median), measure(checks.p90))

    def __repr__(self) -> str:
        return f"<Forecast {self.progress} to {self.terms.total}: {self.checks.mean:.3f} checks>"


@checked
def forecast(
    who: Sheet | int | None = None,
    skill: Texts | None = None,
    *,
    total: int | None = None,
    template: str | None = None,
    modifier: int | None = None,
    progress: int = 0,
    cost: Money | None = None,
    time: Span | None = None,
    every: Span | None = None,
    budget: Money | None = None,
    deadline: Span | None = None,
    **options: Unpack[Options],
) -> Forecast:
    """Forecast the checks, cost and time of a project.

    who: The worker's sheet, with the `skill` that they roll.
    total: The progress to reach.
    template: One of the ruleset's. It gives the check and the terms that are left out.
    modifier: A bare bonus in place of a sheet. With neither, it is the game's typical
        one, such as +6.
    progress: The progress already made.
    cost: The cost of one check, as text or a number of gp.
    time: How long one check takes, by default a day.
    every: How often a check may be made.
    budget: Gives the chance of spending no more.
    deadline: Gives the chance of finishing by then.
    options: The other keywords of `Attempt`, such as `advantage` or `effects`.
    """
    attempt, terms = attempt_by(who, modifier, skill, options), Terms(1)
    if template:
        terms = rules_for(attempt).templates.find(template).terms
        if isinstance(who, Sheet) and not skill:
            attempt = replace(
                attempt, skill=terms.choices, ability=attempt.ability or terms.ability
            )
    elif total is None:
        raise NotAllowedError("A forecast needs a total.", Remedy("Give {total}, or {template}."))
    terms = revised(terms, TermChanges(total=total, cost=cost, time=time, every=every))
    return forecast_of(
        work_stages(attempt),
        terms,
        progress,
        budget=None if budget is None else copper(budget),
        deadline=None if deadline is None else minutes(deadline) or None,
    )


def attempt_by(
    who: Sheet | int | None, modifier: int | None, skill: Texts | None, options: Options
) -> Attempt:
    if who is not None and modifier is not None:
        raise NotAllowedError(
            "The worker is given twice. Name a character or a modifier, not both."
        ).about("modifier")
    attempt = Attempt(modifier or 0 if who is None else who, skill, **options)
    if who is None and modifier is None:
        return replace(attempt, who=rules_for(attempt).work.typical_rating)
    return attempt


def work_plan(attempt: Attempt, at_hand: Sequence[str] = ()) -> Plan:
    """The plan for an extended check. Of a choice of skills, the strongest is taken."""
    return best_plan(plans_for(attempt, at_hand=at_hand), lambda _: 0)


def work_stages(attempt: Attempt) -> list[Stage]:
    if attempt.use:
        work_plan(attempt)  # refuses an effect that does not apply
    attempt, _ = with_chosen(attempt)
    return stages_of(lambda held: work_plan(replace(attempt, effects=held)), attempt.effects)


def forecast_of(
    stages: Sequence[Stage],
    terms: Terms,
    progress: int,
    *,
    budget: int | None = None,
    deadline: int | None = None,
) -> Forecast:
    # NumPy takes as long to import as a whole check takes, so only forecasts pay for it.
    from rollwright.rules.projects.chain import Chain

    rules = stages[0].plan.rules
    terms = replace(terms, workday=rules.workday)
    floor = floor_of(rules)
    least = -MOST_TOTAL if floor is None else floor
    if progress < least:
        raise LimitError(
            f"Progress is a whole number from {least:,} up. Give one in that range."
        ).about("progress")
    unfinished = Chain(terms.total, progress).unfinished([stages])
    return Forecast(
        rota=[stages],
        terms=terms,
        progress=progress,
        firsts=[terms.first],
        budget=budget,
        deadline=None if deadline is None else worked_time(deadline, rules.workday),
        unfinished=unfinished,
    )


def checks_within(span: Fraction, first: Fraction, pace: Fraction) -> int:
    """How many checks fit in a span of time."""
    return 0 if span < first else 1 + (span - first) // pace
