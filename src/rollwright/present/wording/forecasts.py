"""Forecasts and prices."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import asdict

from rollwright.errors import counted, listed
from rollwright.present.report import (
    BLANK,
    Bar,
    Cell,
    Line,
    Report,
    Styled,
    Table,
    faint,
    note,
    strong,
)
from rollwright.present.views import report_of
from rollwright.present.wording.checks import subject
from rollwright.present.wording.figures import decimal, percent
from rollwright.present.wording.terms import one_check
from rollwright.remedies import Remedy
from rollwright.rules.projects.forecast import Forecast
from rollwright.rules.projects.pricing import Price
from rollwright.values.money import GOLD, money_text
from rollwright.values.spans import NO_TIME, days_text, in_days

_MOST_ROWS = 20
_MOST_NAMED = 5
_TAIL = 0.001


@report_of.add
def forecast_report(forecast: Forecast) -> Report:
    start = f"from {forecast.progress} " if forecast.progress else ""
    return [
        (*worker_line(forecast), f", {start}to a total of {forecast.terms.total}"),
        *figures_of(forecast),
        BLANK,
        _chart(forecast),
    ]


def figures_of(forecast: Forecast) -> Report:
    return [
        (f"One check: {one_check(forecast.terms)}.",),
        *map(note, forecast.next_check.notes),
        BLANK,
        *summary(forecast, "the budget"),
    ]


def summary(forecast: Forecast, budget_is: str) -> Report:
    """The mean, median and 90th percentile, and the chances of keeping to the limits."""
    rows = [["Checks", *map(_figure, asdict(forecast.checks).values())]]
    if forecast.terms.cost:
        rows.append(["Cost", *(money_text(gp * GOLD) for gp in asdict(forecast.cost_gp).values())])
    rows.append(["Days", *map(_figure, asdict(forecast.days).values())])
    report: Report = [Table("lrrr", ["", "Mean", "Median", "9 times in 10"], rows)]
    report += map(note, _what_it_counts(forecast))
    if forecast.budget is not None and not forecast.terms.cost:
        report.append(
            (*note("A check costs nothing, so any budget is enough. "), Remedy("Give {cost}."))
        )
    elif forecast.budget is not None:
        limit = f"{budget_is} ({money_text(forecast.budget)})"
        shared = " for all of them" if forecast.ahead else ""
        report.append((f"Chance that {limit} is enough{shared}: ", _budget_chance(forecast)))
    if forecast.deadline is not None:
        limit = days_text(max(forecast.deadline, NO_TIME))
        report.append((f"Chance of finishing within {limit}: ", _deadline_chance(forecast)))
    return report


def _what_it_counts(forecast: Forecast) -> Iterator[str]:
    yield from forecast.remarks
    if ahead := forecast.ahead:
        names = listed(ahead) if len(ahead) <= _MOST_NAMED else counted(len(ahead), "project")
        yield f"It comes after {names}, with the same purse and effects."
        return
    for plan in (stages[0].plan for stages in forecast.rota):
        whose = f" of {plan.who}'s" * (len(forecast.rota) > 1)
        for name, uses in ((e.name or "An effect", e.uses) for e in plan.effects if e.uses):
            yield f"{name} counts for {counted(uses, 'more check')}{whose}."


@report_of.add
def price_report(price: Price) -> Report:
    rule, own, best = price.rule_of_thumb, price.forecast, price.best_forecast
    report: Report = [(*worker_line(own), ", to a total of ", strong(str(price.total)))]
    if own.deadline is not None:
        report += [
            (f"That total comes nearest to lasting {days_text(own.deadline)}.",),
            (f"It takes {_figure(own.days.mean)} days on average, and is done in time ",
             _deadline_chance(own), " of the time."),
        ]  # fmt: skip
    rows: list[list[Cell]] = [
        ["Checks", str(rule.checks), _figure(own.checks.mean)],
        [
            f"Checks for the best crafter ({best.next_check.who})",
            str(price.best_planned),
            _figure(best.checks.mean),
        ],
    ]
    table = Table("lrr", ["", "Rule of thumb", "Forecast"], rows)
    if own.budget is None or rule.cost_gp is None or price.fair_cost_gp is None:
        return [*report, BLANK, table]
    cost = own.terms.cost
    rows[1:1] = [
        [
            f"Cost at {money_text(cost)} a check",
            money_text(cost * rule.checks),
            money_text(cost * own.checks.mean),
        ],
    ]
    rows.append(
        [
            "Cost for the best crafter",
            money_text(cost * price.best_planned),
            money_text(cost * best.checks.mean),
        ]
    )
    share = money_text(rule.cost_gp * GOLD)
    rounding = (
        "" if share == money_text(cost) else f", rounded up to {money_text(cost)} (our ruling)"
    )
    return [
        *report,
        BLANK,
        table,
        BLANK,
        (
            f"The rule of thumb shares {money_text(own.budget)} among ",
            f"{counted(rule.checks, 'check')}: {share} each{rounding}.",
        ),
        ("At that cost, the chance of keeping to the budget is ", _budget_chance(own), "."),
        (
            "A fair cost is ",
            strong(money_text(price.fair_cost_gp * GOLD)),
            " a check, which spends the budget on average.",
        ),
    ]


def worker_line(forecast: Forecast) -> Line:
    check = forecast.next_check
    who = subject(check) if check.skill_name else f"A worker at {check.who}"
    return (strong(who), faint(f" ({check.expression})"))


def _budget_chance(forecast: Forecast) -> Styled:
    return strong(chance_text(forecast.within_budget or 0, certain=not forecast.terms.cost))


def _deadline_chance(forecast: Forecast) -> Styled:
    return strong(chance_text(forecast.within_deadline or 0, certain=False))


def chance_text(chance: float, *, certain: bool) -> str:
    """Setbacks can always go on, so a chance that rounds to 1 is still short of it."""
    return percent(chance if certain else min(chance, 1 - 1e-12))


def _figure(number: float) -> str:
    return decimal(number, 2)


def check_groups(forecast: Forecast, tail: float, most: int) -> tuple[range, list[float]]:
    """The likely numbers of checks in groups of one width: each one's last, and its chance."""
    first, last = forecast.checks_for(tail), forecast.checks_for(1 - tail)
    width = ceil((last - first + 1) / most)
    ends = range(first + width - 1, last + width, width)
    return ends, [
        forecast.done_by(end) - (forecast.done_by(end - width) if end >= width else 0)
        for end in ends
    ]


def _chart(forecast: Forecast) -> Table:
    ends, shares = check_groups(forecast, _TAIL, _MOST_ROWS)
    width = ends.step
    priced = forecast.terms.cost > 0
    rows: list[list[Cell]] = [
        [
            str(end) if width == 1 else f"{end - width + 1} to {end}",
            *([money_text(end * forecast.terms.cost)] if priced else []),
            _figure(in_days(forecast.time_for(end))),
            percent(share, aligned=True),
            percent(forecast.done_by(end), aligned=True),
            Bar(share / max(shares)),
        ]
        for end, share in zip(ends, shares, strict=True)
    ]
    header = ["Checks", *(["Cost"] if priced else []), "Days", "Chance", "Done by", ""]
    return Table("r" * (len(header) - 1) + "b", header, rows)
