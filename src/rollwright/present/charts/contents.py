"""What a chart shows, free of any drawing. Chart files and web pages both draw these."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import Literal

from msgspec import Struct

from rollwright.dice.distribution import Distribution
from rollwright.errors import LimitError, listed
from rollwright.present.report import plain
from rollwright.present.wording.figures import decimal, percent
from rollwright.present.wording.forecasts import check_groups, worker_line
from rollwright.present.wording.odds import likely_span, shared_step
from rollwright.rules.comparison import Comparison, Series
from rollwright.rules.odds_table import OddsTable
from rollwright.rules.projects.forecast import Forecast
from rollwright.rules.projects.project import Project, Step
from rollwright.values.escaping import harmless
from rollwright.values.money import GOLD, money_text
from rollwright.values.spans import NO_TIME, days_text, in_days

MOST_PANELS = 12

_MOST_POINTS = 150
_REACH = 12  # a DC further than this many bars from the totals would squeeze them
_TAIL = 0.0005


class Trace(Struct, frozen=True):
    shape: Literal["bars", "line", "steps"]
    xs: Sequence[float]
    ys: Sequence[float]
    label: str = ""
    width: float = 1
    """The gap from one bar to the next."""
    passes: Sequence[bool] = ()
    """For each bar, whether its totals succeed. Empty if nothing is being judged."""


class Marker(Struct, frozen=True):
    at: float
    label: str


class Panel(Struct, frozen=True):
    title: str
    across: str
    traces: Sequence[Trace]
    mark: Marker | None = None
    up: str = "Chance"
    top: float | None = None
    """What the upright axis must reach."""


class Chart(Struct, frozen=True):
    title: str
    panels: Sequence[Panel]
    footnote: str = ""


def chart_of(result: OddsTable | Forecast | Comparison) -> Chart:
    if isinstance(result, OddsTable):
        return odds_chart(result)
    return forecast_chart(result) if isinstance(result, Forecast) else comparison_chart(result)


def odds_chart(table: OddsTable) -> Chart:
    all_odds, target = table.distributions, table.target
    totals, width = _totals(all_odds)
    exactly, at_least = [], []
    passes = [*map(target.passes, totals)] if target else []
    for odds in all_odds:
        reached = [odds.at_least(total) for total in (*totals, totals[-1] + width)]
        shares = [float(here - above) for here, above in pairwise(reached)]
        meets = f", {percent(target.chance(odds))} at DC {target.dc}" if target else ""
        label = f"{_text(odds.expression)} (mean {decimal(odds.mean, 2)}{meets})"
        exactly.append(
            Trace("bars" if len(all_odds) == 1 else "line", totals, shares, "", width, passes)
        )
        at_least.append(Trace("line", totals, [*map(float, reached[:-1])], label))
    grouped = width > shared_step(all_odds)
    each = f"Totals in groups {width:,} wide" if grouped else "Each total"
    near = range(totals[0] - _REACH * width, totals[-1] + _REACH * width + 1)
    mark = Marker(target.dc, f"DC {target.dc}") if target and target.dc in near else None
    return Chart(
        f"The odds of {_text(listed(odds.expression for odds in all_odds), 90)}",
        [Panel(each, "Total", exactly, mark), Panel("That total or more", "Total", at_least, mark)],
    )


def _totals(all_odds: Sequence[Distribution]) -> tuple[list[int], int]:
    """Evenly spaced totals that cover all but the far tails, and the gap between them."""
    step = shared_step(all_odds)
    first, last = likely_span(all_odds)
    width = step * ceil(((last - first) // step + 1) / _MOST_POINTS)
    return [*range(first, last + 1, width)], width


def forecast_chart(forecast: Forecast) -> Chart:
    terms, deadline, budget = forecast.terms, forecast.deadline, forecast.budget
    counts, shares = check_groups(forecast, _TAIL, _MOST_POINTS)
    done = [*map(forecast.done_by, counts)]
    in_time, in_budget = (
        percent(chance or 0) for chance in (forecast.within_deadline, forecast.within_budget)
    )
    needed = Panel(
        f"Checks needed (mean {decimal(forecast.checks.mean, 2)})",
        "Checks",
        [Trace("bars", counts, shares, width=counts.step)],
    )
    by_day = Panel(
        f"Done by each day (mean {decimal(forecast.days.mean, 2)})",
        "Days",
        [Trace("steps", [in_days(forecast.time_for(count)) for count in counts], done)],
        None
        if deadline is None
        else Marker(in_days(deadline), f"{days_text(max(deadline, NO_TIME))}: {in_time}"),
    )
    by_cost = Panel(
        f"Done for each cost (mean {money_text(forecast.cost_gp.mean * GOLD)})",
        "Gold pieces",
        [Trace("steps", [count * terms.cost / GOLD for count in counts], done)],
        # Behind other projects, it is not known how much of the budget will be left.
        None
        if budget is None or forecast.covers_queue is not None
        else Marker(budget / GOLD, f"{money_text(budget)}: {in_budget}"),
    )
    start = f"from {forecast.progress} " if forecast.progress else ""
    return Chart(
        f"{_text(plain(worker_line(forecast)), 80)}, {start}to a total of {terms.total}",
        [needed, by_day, by_cost] if terms.cost else [needed, by_day],
    )


def progress_panel(project: Project, steps: Sequence[Step], jumps: Mapping[int, int]) -> Panel:
    """`jumps` has where the GM put the progress after a check, by its number."""
    shown = steps[::-1][:: ceil(len(steps) / _MOST_POINTS) or 1][::-1]
    points = [(0, jumps.get(0, 0))]
    for step in shown:
        points += [
            (step.number, y)
            for y in dict.fromkeys([step.after, jumps.get(step.number, step.after)])
        ]
    trace = Trace("line", [x for x, _ in points], [y for _, y in points])
    title = f"Progress toward {project.total}"
    return Panel(title, "Checks", [trace], up="Progress", top=project.total)


def comparison_chart(comparison: Comparison) -> Chart:
    """Chance by level if there is one DC and several levels, and otherwise chance by DC."""
    by_level = len(comparison.dcs) == 1 and len(comparison.references) > 1
    groups: dict[str, list[Series]] = {}
    for series in comparison.series:
        # Points with Expertise have a panel of their own, or their lines would hide the others.
        training = series.curve.plan.training
        rules = series.rules + (" with Expertise" if training and training.expertise else "")
        title = rules if by_level else f"{rules}, level {series.level}"
        groups.setdefault(title, []).append(series)
    if len(groups) > MOST_PANELS:
        raise LimitError(f"A chart holds {MOST_PANELS} panels. Give fewer levels, or a single DC.")
    across = "Level" if by_level else "DC"
    panels = [
        Panel(_text(title, 48), across, _tier_traces(members, comparison.dcs, by_level), top=1)
        for title, members in groups.items()
    ]
    goal = f"DC {comparison.dcs[0]}" if by_level else "a DC"
    ruled = any(series.rulings for series in comparison.series)
    return Chart(
        f"The chance of meeting {goal}, with a modifier of {comparison.modifier:+}",
        panels,
        "* rests on a ruling or a house rule" if ruled else "",
    )


def _tier_traces(members: list[Series], asked: Sequence[int], by_level: bool) -> list[Trace]:
    dcs = range(min(1, *asked), max(30, *asked) + 1)
    dcs = dcs[:: ceil(len(dcs) / _MOST_POINTS)]
    tiers: dict[str, list[Series]] = {}
    for series in sorted(members, key=lambda each: each.level):
        tiers.setdefault(series.tier, []).append(series)
    traces = []
    for tier, line in tiers.items():
        label = _text(tier) + (" *" if any(each.rulings for each in line) else "")
        if by_level:
            chances = [each.curve.chances(asked)[0] for each in line]
            traces.append(Trace("line", [each.level for each in line], chances, label))
        else:
            traces.append(Trace("line", dcs, line[0].curve.chances(dcs), label))
    return traces


def _text(text: str, longest: int = 40) -> str:
    return harmless(text if len(text) <= longest else f"{text[: longest - 3]}...")
