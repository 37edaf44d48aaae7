"""What the charts of dice and of projects show."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil

from rollwright.dice.distribution import Distribution
from rollwright.errors import listed
from rollwright.present.charts.comparisons import comparison_chart
from rollwright.present.charts.parts import MOST_POINTS, Chart, Marker, Panel, Trace, short
from rollwright.present.report import plain
from rollwright.present.wording.figures import decimal, percent
from rollwright.present.wording.forecasts import check_groups, worker_line
from rollwright.present.wording.odds import likely_span, shared_step
from rollwright.rules.odds_table import OddsTable
from rollwright.rules.projects.forecast import Forecast
from rollwright.rules.projects.project import Project, Step
from rollwright.rules.studies.comparison import Comparison
from rollwright.values.money import GOLD, money_text
from rollwright.values.spans import NO_TIME, days_text, in_days

_REACH = 12  # a DC further than this many bars from the totals would squeeze them
_TAIL = 0.0005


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
        label = f"{short(odds.expression)} (mean {decimal(odds.mean, 2)}{meets})"
        exactly.append(
            Trace("bars" if len(all_odds) == 1 else "line", totals, shares, "", width, passes)
        )
        at_least.append(Trace("line", totals, [*map(float, reached[:-1])], label))
    grouped = width > shared_step(all_odds)
    each = f"Totals in groups {width:,} wide" if grouped else "Each total"
    near = range(totals[0] - _REACH * width, totals[-1] + _REACH * width + 1)
    dc = target.dc if target else None
    mark = Marker(dc, f"DC {dc}") if dc is not None and dc in near else None
    return Chart(
        f"The odds of {short(listed(odds.expression for odds in all_odds), 90)}",
        [Panel(each, "Total", exactly, mark), Panel("That total or more", "Total", at_least, mark)],
    )


def _totals(all_odds: Sequence[Distribution]) -> tuple[list[int], int]:
    """Evenly spaced totals that cover all but the far tails, and the gap between them."""
    step = shared_step(all_odds)
    first, last = likely_span(all_odds)
    width = step * ceil(((last - first) // step + 1) / MOST_POINTS)
    return [*range(first, last + 1, width)], width


def forecast_chart(forecast: Forecast) -> Chart:
    terms, deadline, budget = forecast.terms, forecast.deadline, forecast.budget
    counts, shares = check_groups(forecast, _TAIL, MOST_POINTS)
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
        f"{short(plain(worker_line(forecast)), 80)}, {start}to a total of {terms.total}",
        [needed, by_day, by_cost] if terms.cost else [needed, by_day],
    )


def progress_panel(project: Project, steps: Sequence[Step], jumps: Mapping[int, int]) -> Panel:
    """`jumps` has where the GM put the progress after a check, by its number."""
    shown = steps[::-1][:: ceil(len(steps) / MOST_POINTS) or 1][::-1]
    points = [(0, jumps.get(0, 0))]
    for step in shown:
        points += [
            (step.number, y)
            for y in dict.fromkeys([step.after, jumps.get(step.number, step.after)])
        ]
    trace = Trace("line", [x for x, _ in points], [y for _, y in points])
    title = f"Progress toward {project.total}"
    return Panel(title, "Checks", [trace], up="Progress", top=project.total)
