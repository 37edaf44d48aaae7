"""Prices a project: the designer's rule of thumb, beside what the dice will really do."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import ceil, inf
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.errors import EndlessError, LimitError, NotAllowedError
from rollwright.remedies import Remedy
from rollwright.results import Displayed
from rollwright.rules.checks.attempt import Attempt, Options
from rollwright.rules.projects.forecast import (
    Forecast,
    attempt_by,
    checks_within,
    forecast_of,
    work_plan,
    work_stages,
)
from rollwright.rules.projects.stages import Stage
from rollwright.rules.projects.terms import MOST_TOTAL, TermChanges, Terms, revised
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import GOLD, Money, copper, in_gold
from rollwright.values.names import Texts
from rollwright.values.spans import Span, minutes, span_text, worked_time

_HANDY_FROM = 100 * GOLD
_HANDY_STEP = 50 * GOLD


class RuleOfThumb(Struct, frozen=True):
    """The checks and the cost that the designer's rule plans."""

    checks: int
    cost_gp: float | None
    """The budget shared among the checks. None with no budget."""
    rounded_gp: float | None


class Price(Displayed, frozen=True):
    """The rule of thumb for a project, beside its forecast."""

    rule_of_thumb: RuleOfThumb
    forecast: Forecast
    """What really happens at the rule of thumb's rounded cost."""
    best_planned: int
    """The checks that the rule of thumb plans for the best crafter."""
    best_forecast: Forecast

    @property
    def total(self) -> int:
        return self.forecast.terms.total

    @property
    def fair_cost_gp(self) -> float | None:
        """The cost of one check at which the project costs its budget on average."""
        budget = self.forecast.budget
        return None if budget is None else in_gold(budget / self.forecast.checks.mean)


@checked
def price(
    who: Sheet | int | None = None,
    skill: Texts | None = None,
    *,
    total: int | None = None,
    duration: Span | None = None,
    budget: Money | None = None,
    item_price: Money | None = None,
    modifier: int | None = None,
    time: Span | None = None,
    every: Span | None = None,
    **options: Unpack[Options],
) -> Price:
    """Find a fair cost for one check of a project, or the total that lasts a given time.

    `who`, `skill`, `total`, `modifier`, `time`, `every` and `options` are as for `forecast`.

    duration: In place of a total, how long the project should last.
    budget: What the whole project should cost.
    item_price: In place of a budget, the item's price. The budget is half of it.
    """
    if (total is None) == (duration is None):
        raise NotAllowedError(
            "A price starts from a total or from a duration.",
            Remedy("Give either {total} or {duration}."),
        )
    funds = budget_of(budget, item_price)
    if funds is None and duration is None:
        raise NotAllowedError(
            "There is nothing to price.", Remedy("Give {budget} or {item_price}.")
        )
    stages = work_stages(attempt_by(who, modifier, skill, options))
    rules = stages[0].plan.rules
    terms = revised(
        Terms(1, workday=rules.workday), TermChanges(total=total, time=time, every=every)
    )
    span = None if duration is None else minutes(duration)
    if span is not None:
        terms = replace(terms, total=_total_lasting(span, stages, terms))
    checks, best_checks = _planned_checks(terms.total, rules)
    rule = RuleOfThumb(checks, None, None)
    if funds is not None:
        terms = replace(terms, cost=cost_by_rule(funds, terms.total, rules))
        rule = RuleOfThumb(checks, in_gold(funds / checks), in_gold(terms.cost))
    own, best = (
        forecast_of(each, terms, 0, budget=funds, deadline=span)
        for each in (stages, work_stages(Attempt(rules.work.best_rating, rules=rules)))
    )
    return Price(rule, own, best_checks, best)


def budget_of(budget: Money | None, item_price: Money | None) -> int | None:
    if item_price is None:
        return None if budget is None else copper(budget)
    if budget is not None:
        raise NotAllowedError(
            "An item's budget is half its price. Give only one of the two."
        ).about("item_price")
    return copper(item_price) // 2


def _planned_checks(total: int, rules: Ruleset) -> list[int]:
    """For a typical worker and the best. With no designer's figures, it goes by their means."""

    def mean(rating: int) -> float:
        from rollwright.rules.projects.chain import gains_of  # it imports NumPy

        gains = gains_of(work_plan(Attempt(rating, rules=rules)))
        return max(sum(gain * chance for gain, chance in gains.items()), 1 / MOST_TOTAL)

    planned = rules.work.planned or map(mean, (rules.work.typical_rating, rules.work.best_rating))
    return [ceil(round(total / each, 9)) for each in planned]


def cost_by_rule(budget: int, total: int, rules: Ruleset) -> int:
    """The cost of one check, rounded up to a handy figure."""
    cost = Fraction(budget, _planned_checks(total, rules)[0])
    step = _HANDY_STEP if cost >= _HANDY_FROM else 1
    return ceil(cost / step) * step


def _total_lasting(span: int, stages: Sequence[Stage], terms: Terms) -> int:
    """The total whose mean number of checks is nearest to the number that fit in the span."""
    wanted = checks_within(worked_time(span, terms.workday), terms.first, terms.pace)
    if wanted == 0:
        raise NotAllowedError(
            f"One check takes {span_text(terms.time)}. Give at least that long."
        ).about("duration")

    @cache
    def excess(total: int) -> float:
        try:
            return forecast_of(stages, Terms(total), 0).checks.mean - wanted
        except EndlessError:
            return inf

    high = 1
    while excess(high) < 0:
        if high == MOST_TOTAL:
            raise LimitError(
                f"That needs a total of over {MOST_TOTAL:,}. Give a shorter duration."
            ).about("duration")
        high = min(2 * high, MOST_TOTAL)
    enough = bisect_left(range(high), True, lo=high // 2 + 1, key=lambda total: excess(total) >= 0)
    return min(max(enough - 1, 1), enough, key=lambda total: abs(excess(total)))
