"""Where each part of a chart's panel goes in an SVG picture."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from math import ceil, floor, log10

from rollwright.present.charts.parts import Panel, Trace
from rollwright.present.wording.figures import decimal

_TICKS = 5
_LARGE = ((10**12, "T"), (10**9, "B"), (10**6, "M"))


class Drawing:
    width, height = 360, 200
    left, right, top, bottom = 42, 346, 20, 166

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        traces = panel.traces
        margin = max((each.width / 2 for each in traces if each.shape == "bars"), default=0)
        xs = [*(x for each in traces for x in each.xs), *([panel.mark.at] if panel.mark else [])]
        self._first = min(xs) - margin
        self._last = max(max(xs) + margin, self._first + 1)
        ys = [0, panel.top or 0, *(y for each in traces for y in each.ys)]
        self._rung = _round_step((max(ys) - min(ys)) or 1)
        if panel.up == "DC":
            self._rung = max(self._rung, 1)
        self._low = floor(min(ys) / self._rung)
        self._high = max(ceil(round(max(ys) / self._rung, 9)), self._low + 1)

    def x(self, value: float) -> float:
        share = (value - self._first) / (self._last - self._first)
        return round(self.left + share * (self.right - self.left), 1)

    def y(self, value: float) -> float:
        share = (value / self._rung - self._low) / (self._high - self._low)
        return round(self.bottom - share * (self.bottom - self.top), 1)

    def ticks_across(self) -> Iterator[tuple[float, str]]:
        step = _round_step(self._last - self._first)
        if all(x == int(x) for trace in self._panel.traces for x in trace.xs):
            step = max(step, 1)
        for index in range(ceil(self._first / step), floor(self._last / step) + 1):
            yield self.x(index * step), _short(index * step)

    def ticks_up(self) -> Iterator[tuple[float, str]]:
        for index in range(self._low, self._high + 1):
            value = index * self._rung
            label = f"{decimal(value * 100)}%" if self._panel.up == "Chance" else decimal(value)
            yield self.y(value), label

    def points(self, trace: Trace) -> str:
        corners = [*zip(map(self.x, trace.xs), map(self.y, trace.ys), strict=True)]
        if trace.shape == "steps":
            rises = (((x, before), (x, y)) for (_, before), (x, y) in pairwise(corners))
            start, end = (corners[0][0], self.bottom), (self.right, corners[-1][1])
            corners = [start, corners[0], *(each for rise in rises for each in rise), end]
        return " ".join(f"{x},{y}" for x, y in corners)

    def bars(self, trace: Trace) -> Iterator[tuple[float, float, float, float, bool | None]]:
        """Each one's left, top, width and height, and whether its totals succeed."""
        half = trace.width * 0.42
        for x, y, passes in zip_longest(trace.xs, trace.ys, trace.passes):
            left, top = self.x(x - half), self.y(y)
            size = round(self.x(x + half) - left, 1), round(self.bottom - top, 1)
            yield left, top, *size, passes


def _short(value: float) -> str:
    """Few enough letters to fit under a tick."""
    size, word = next((each for each in _LARGE if abs(value) >= each[0]), (1, ""))
    return f"{value / size:z,.6g}{word}"


def _round_step(span: float) -> float:
    """The least of 1, 2, 5, 10 and so on that covers the span in a few ticks."""
    power = 10.0 ** floor(log10(span / _TICKS))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power * _TICKS >= span * 0.999)
