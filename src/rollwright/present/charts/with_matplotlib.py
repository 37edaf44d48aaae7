"""Draws a chart into a file. This is the only module that needs matplotlib."""

import warnings
from math import ceil
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from rollwright.present.charts.parts import Chart, Marker, Panel, Stacks, Trace, bands_of

# Okabe and Ito's colours. Each line also has its own marker and dash, so none rests on hue.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "os^DvPX*<>ph"
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
_SHORT_LABEL = 16
_INK = "#333333"
_PERCENT = FuncFormatter(lambda share, _: f"{share * 100:z.4g}%")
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


def draw(chart: Chart, path: Path, kind: str) -> None:
    parts: list[Panel | Stacks] = [*chart.panels, *chart.stacks]
    columns = 2 if len(parts) == 4 else min(len(parts), 3) or 1
    rows = ceil(len(parts) / columns)
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # such a letter is drawn as a box
        figure = Figure(figsize=(max(4.6 * columns, 10), 0.7 + 3.9 * rows), layout="constrained")
        for place, part in enumerate(parts, start=1):
            axes = figure.add_subplot(rows, columns, place)
            axes.set_title(part.title, fontsize=11)
            if isinstance(part, Panel):
                _panel(axes, part)
            else:
                _stacks(axes, part)
        figure.suptitle(chart.title, x=0.01, ha="left", fontsize=13, fontweight="bold")
        if chart.footnote:
            figure.supxlabel(chart.footnote, x=0.01, ha="left", fontsize=9)
        figure.savefig(path, format=kind)


def _panel(axes: Axes, panel: Panel) -> None:
    for index, trace in enumerate(panel.traces):
        _trace(axes, trace, index if trace.look is None else trace.look)
    axes.set(xlabel=panel.across, ylabel=panel.up)
    if min(y for trace in panel.traces for y in trace.ys) >= 0:
        highest = panel.top or max(y for trace in panel.traces for y in trace.ys)
        axes.set_ylim(0, highest * 1.03 or None)
    if panel.up == "Chance":
        axes.yaxis.set_major_formatter(_PERCENT)
    else:
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:z,.10g}"))
    if panel.mark:
        _mark(axes, panel.mark)
    if longest := max(len(trace.label) for trace in panel.traces):
        abreast = 3 if longest <= _SHORT_LABEL else 1
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=abreast, columnspacing=1)


def _stacks(axes: Axes, stacks: Stacks) -> None:
    places = range(len(stacks.bars))
    for bands in zip(*(bands_of(degrees) for _, degrees in stacks.bars), strict=True):
        axes.barh(
            places,
            [float(each.chance) for each in bands],
            left=[float(each.before) for each in bands],
            label=f" {bands[0].words}",
            color=_COLOURS[0 if bands[0].success else 1],
            alpha=bands[0].strength,
            edgecolor="white",
        )
    axes.set_yticks(places, [label for label, _ in stacks.bars])
    axes.set(xlim=(0, 1), xlabel="Chance")
    axes.invert_yaxis()
    axes.grid(visible=False)
    axes.xaxis.set_major_formatter(_PERCENT)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=2, columnspacing=1)


def _trace(axes: Axes, trace: Trace, index: int) -> None:
    colour = _COLOURS[index % len(_COLOURS)]
    if trace.shape == "bars":
        axes.bar(trace.xs, trace.ys, trace.width * 0.85, color=colour)
    elif trace.shape == "steps":
        axes.step(trace.xs, trace.ys, where="post", color=colour)
    elif trace.is_faint:
        axes.plot(trace.xs, trace.ys, color=colour, linewidth=5, alpha=0.25)
    else:
        axes.plot(
            trace.xs,
            trace.ys,
            label=f" {trace.label}",  # a legend hides a label that starts with an underscore
            color=colour,
            linestyle=_DASHES[index % len(_DASHES)],
            marker=_MARKERS[index % len(_MARKERS)],
            markersize=4,
            markevery=ceil(len(trace.xs) / 30),
        )


def _mark(axes: Axes, mark: Marker) -> None:
    axes.axvline(mark.at, color=_INK, linestyle=":", linewidth=1.2)
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1.5}
    axes.annotate(
        mark.label,
        (mark.at, 0.04),
        (5, 0),
        axes.get_xaxis_transform(),
        "offset points",
        color=_INK,
        bbox=backing,
    )
