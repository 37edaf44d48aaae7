"""Chart files. This is the only module that needs matplotlib."""

import warnings
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from rollwright.dice.distribution import Distribution
from rollwright.errors import LimitError, listed
from rollwright.present.figures import decimal, percent
from rollwright.present.forecasts import worker_line
from rollwright.present.odds import OddsTable, likely_span, shared_step
from rollwright.present.report import plain
from rollwright.present.text import harmless
from rollwright.rules.comparison import Comparison, Series
from rollwright.rules.money import GOLD, money_text
from rollwright.rules.projects.forecast import Forecast
from rollwright.rules.spans import in_days, span_text

# Okabe and Ito's colours. Each line also has its own marker and dash, so none rests on hue.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "os^DvPX*<>ph"
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
_INK = "#333333"
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "savefig.dpi": 160,
}
_TAIL = 0.0005
_MOST_PANELS = 12


def draw(result: OddsTable | Forecast | Comparison, path: Path, kind: str) -> None:
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # such a letter is drawn as a box
        figure = Figure(figsize=(10, 4.4), layout="constrained")
        if isinstance(result, OddsTable):
            _odds(figure, result)
        elif isinstance(result, Forecast):
            _forecast(figure, result)
        else:
            _comparison(figure, result)
        figure.savefig(path, format=kind)


def _odds(figure: Figure, table: OddsTable) -> None:
    all_odds, dc = table.distributions, table.dc
    exactly, at_least = figure.subplots(1, 2, sharex=True)
    totals, width = _totals(all_odds)
    for index, odds in enumerate(all_odds):
        reached = [odds.at_least(total) for total in (*totals, totals[-1] + width)]
        shares = [float(here - above) for here, above in pairwise(reached)]
        meets = "" if dc is None else f", {percent(odds.at_least(dc))} at DC {dc}"
        label = f"{_text(odds.expression)} (mean {decimal(odds.mean, 2)}{meets})"
        if len(all_odds) == 1:
            exactly.bar(totals, shares, width * 0.85, color=_COLOURS[0])
        else:
            _line(exactly, totals, shares, index, label="")
        _line(at_least, totals, [*map(float, reached[:-1])], index, label)
    step = all_odds[0].step if len(all_odds) == 1 else 1
    _label(exactly, "Each total" if width <= step else f"Totals in groups {width:,} wide", "Total")
    _label(at_least, "That total or more", "Total")
    for axes in (exactly, at_least) if dc is not None and totals[0] <= dc <= totals[-1] else ():
        _mark(axes, dc or 0, f"DC {dc}")
    _title(figure, f"The odds of {_text(listed(odds.expression for odds in all_odds), 90)}")
    figure.legend(*at_least.get_legend_handles_labels(), loc="outside lower center", ncols=2)


def _totals(all_odds: Sequence[Distribution]) -> tuple[list[int], int]:
    """Evenly spaced totals that cover all but the far tails, and the gap between them."""
    step = shared_step(all_odds)
    first, last = likely_span(all_odds)
    width = step * ceil(((last - first) // step + 1) / 150)
    return [*range(first, last + 1, width)], width


def _forecast(figure: Figure, forecast: Forecast) -> None:
    terms = forecast.terms
    first, last = forecast.checks_for(_TAIL), forecast.checks_for(1 - _TAIL)
    width = ceil((last - first + 1) / 150)
    counts = [*range(first + width - 1, last + width, width)]
    done = [forecast.done_by(count) for count in counts]
    shares = [
        here - before
        for before, here in zip(
            [forecast.done_by(first - 1) if first else 0, *done], done, strict=False
        )
    ]
    each, by_time, *by_cost = figure.subplots(1, 3 if terms.cost else 2)
    each.bar(counts, shares, width * 0.85, color=_COLOURS[0])
    _label(each, f"Checks needed (mean {decimal(forecast.checks.mean, 2)})", "Checks")
    by_time.step(
        [in_days(forecast.time_for(count)) for count in counts],
        done,
        where="post",
        color=_COLOURS[0],
    )
    _label(by_time, f"Done by a day (mean {decimal(forecast.days.mean, 2)})", "Days")
    if forecast.deadline is not None:
        _mark(
            by_time,
            in_days(forecast.deadline),
            f"{span_text(forecast.deadline)}: {percent(forecast.within_deadline or 0)}",
        )
    for axes in by_cost:
        axes.step(
            [count * terms.cost / GOLD for count in counts], done, where="post", color=_COLOURS[0]
        )
        _label(
            axes,
            f"Done for a cost (mean {money_text(forecast.cost_gp.mean * GOLD)})",
            "Gold pieces",
        )
        if forecast.budget is not None:
            _mark(
                axes,
                forecast.budget / GOLD,
                f"{money_text(forecast.budget)}: {percent(forecast.within_budget or 0)}",
            )
    start = f"from {forecast.progress} " if forecast.progress else ""
    _title(figure, f"{_text(plain(worker_line(forecast)), 80)}, {start}to a total of {terms.total}")


def _comparison(figure: Figure, comparison: Comparison) -> None:
    """Chance by level if there is one DC and several levels, and otherwise chance by DC."""
    by_level = len(comparison.dcs) == 1 and len(comparison.references) > 1
    panels: dict[str, list[Series]] = {}
    for series in comparison.series:
        # Points with Expertise have a panel of their own, or their lines would hide the others.
        training = series.curve.plan.training
        rules = (
            f"{series.rules} with Expertise" if training and training.expertise else series.rules
        )
        panels.setdefault(rules if by_level else f"{rules}, level {series.level}", []).append(
            series
        )
    if len(panels) > _MOST_PANELS:
        raise LimitError(f"A chart holds {_MOST_PANELS} panels. Give fewer levels, or a single DC.")
    columns = 2 if len(panels) == 4 else min(len(panels), 3)
    figure.set_size_inches(max(4.6 * columns, 8), 0.7 + 3.9 * ceil(len(panels) / columns))
    dcs = range(min(1, *comparison.dcs), max(30, *comparison.dcs) + 1)
    dcs = dcs[:: ceil(len(dcs) / 200)]
    for place, (title, members) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(ceil(len(panels) / columns), columns, place)
        tiers: dict[str, list[Series]] = {}
        for series in sorted(members, key=lambda each: each.level):
            tiers.setdefault(series.tier, []).append(series)
        for index, (tier, line) in enumerate(tiers.items()):
            label = _text(tier) + (" *" if any(each.rulings for each in line) else "")
            if by_level:
                chances = [each.curve.chances(comparison.dcs)[0] for each in line]
                _line(axes, [each.level for each in line], chances, index, label)
            else:
                _line(axes, dcs, line[0].curve.chances(dcs), index, label)
        _label(axes, _text(title, 48), "Level" if by_level else "DC")
        axes.set_ylim(0, 1.03)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=3, columnspacing=1)
    goal = f"DC {comparison.dcs[0]}" if by_level else "a DC"
    _title(figure, f"The chance of meeting {goal}, with a modifier of {comparison.modifier:+}")
    if any(series.rulings for series in comparison.series):
        figure.supxlabel("* rests on a ruling or a house rule", x=0.01, ha="left", fontsize=9)


def _line(axes: Axes, xs: Sequence[int], ys: Sequence[float], index: int, label: str) -> None:
    axes.plot(
        xs,
        ys,
        label=f" {label}",  # a legend hides a label that starts with an underscore
        color=_COLOURS[index % len(_COLOURS)],
        linestyle=_DASHES[index % len(_DASHES)],
        marker=_MARKERS[index % len(_MARKERS)],
        markersize=4,
        markevery=ceil(len(xs) / 30),
    )


def _label(axes: Axes, title: str, across: str) -> None:
    axes.set_title(title, fontsize=11)
    axes.set(xlabel=across, ylabel="Chance")
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{share * 100:.4g}%"))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:z,.10g}"))


def _mark(axes: Axes, at: float, label: str) -> None:
    axes.axvline(at, color=_INK, linestyle=":", linewidth=1.2)
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1.5}
    axes.annotate(
        label,
        (at, 0.04),
        (5, 0),
        axes.get_xaxis_transform(),
        "offset points",
        color=_INK,
        bbox=backing,
    )


def _title(figure: Figure, text: str) -> None:
    figure.suptitle(text, x=0.01, ha="left", fontsize=13, fontweight="bold")


def _text(text: str, longest: int = 40) -> str:
    return harmless(text if len(text) <= longest else f"{text[: longest - 3]}...")
