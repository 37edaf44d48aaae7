"""The odds of one or more expressions: a summary, and histograms on shared rows."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd

from rollwright.dice.distribution import Distribution
from rollwright.present.report import BLANK, Bar, Cell, Report, Styled, Table, strong
from rollwright.present.views import report_of
from rollwright.present.wording.figures import chance_text, decimal, percent
from rollwright.rules.judging.target import Target
from rollwright.rules.odds_table import OddsTable

_ROWS_IN_FULL = 45
_ROWS_WHEN_GROUPED = 30
_TAIL = Fraction(1, 2000)
_SIDE_BY_SIDE = 3
_LONGEST_HEADING = 12


@report_of.add
def odds_report(result: OddsTable | Distribution) -> Report:
    table = OddsTable.holding(result)
    return [odds_summary(table), *histograms(table.distributions, table.target)]


def odds_summary(table: OddsTable) -> Table:
    all_odds, target = table.distributions, table.target
    header = ["Roll", "Min", "Max", "Mean", "Median", "Spread"]
    rows: list[list[Cell]] = [
        [
            strong(odds.expression),
            *(str(odds.min), str(odds.max), decimal(odds.mean), str(odds.median)),
            decimal(odds.standard_deviation, 2),
        ]
        for odds in all_odds
    ]
    if target:
        header.append(f"At least {target.dc}")
        for row, odds in zip(rows, all_odds, strict=True):
            row.append(strong(chance_text(target.chance(odds))))
    return Table("l" + "r" * (len(header) - 1), header, rows)


def histograms(all_odds: Sequence[Distribution], target: Target | None) -> Report:
    """Tables of bars, all on the same rows and the same scale."""
    starts, step = _row_starts(all_odds, target)
    reached = [[*map(odds.at_least, starts), Fraction(0)] for odds in all_odds]
    tallest = max(here - above for column in reached for here, above in pairwise(column))
    ends = [*(start - step for start in starts[1:]), max(odds.max for odds in all_odds)]
    passes = [target is not None and target.passes(start) for start in starts]
    labels: list[Cell] = [
        str(start) if start == end else f"{start} to {end}"
        for start, end in zip(starts, ends, strict=True)
    ]
    if True in passes and False in passes:
        labels[passes.index(True)] = Styled(f"(DC) {labels[passes.index(True)]}", "good")
    alone = len(all_odds) == 1
    report: Report = []
    for first in range(0, len(all_odds), _SIDE_BY_SIDE):
        header, alignment, rows = ["Total"], "r", [[label] for label in labels]
        for index in range(len(all_odds))[first : first + _SIDE_BY_SIDE]:
            header += ["Chance", "At least", ""] if alone else [_heading(all_odds, index), ""]
            alignment += "rrb" if alone else "rb"
            for row, (here, above), good in zip(
                rows, pairwise(reached[index]), passes, strict=True
            ):
                row.append(percent(here - above, aligned=True) if here > above else "")
                row += [percent(here, aligned=True)] if alone else []
                row.append(Bar(float((here - above) / tallest), "good" if good else None))
        report += [BLANK, Table(alignment, header, rows)]
    return report


def shared_step(all_odds: Sequence[Distribution]) -> int:
    """The widest gap that lands on every total of every distribution."""
    lowest = min(odds.min for odds in all_odds)
    return gcd(*(gcd(odds.step, odds.min - lowest) for odds in all_odds))


def likely_span(all_odds: Sequence[Distribution]) -> tuple[int, int]:
    """The lowest and the highest total, leaving out the far tails."""
    return (
        min(odds.quantile(_TAIL) for odds in all_odds),
        max(odds.quantile(1 - _TAIL) for odds in all_odds),
    )


def _heading(all_odds: Sequence[Distribution], index: int) -> str:
    expression = all_odds[index].expression
    return expression if len(expression) <= _LONGEST_HEADING else f"Roll {index + 1}"


def _row_starts(all_odds: Sequence[Distribution], target: Target | None) -> tuple[list[int], int]:
    """The lowest total of each row, and the gap between totals.

    Many totals are grouped into rows of one width, one of which starts at the DC, and each far
    tail shares a row.
    """
    lowest = min(odds.min for odds in all_odds)
    highest = max(odds.max for odds in all_odds)
    step = shared_step(all_odds)
    if (highest - lowest) // step < _ROWS_IN_FULL:
        return [*range(lowest, highest + 1, step)], step
    first, last = likely_span(all_odds)
    width = step * _round_width((last - first) // step + 1)
    starts = {lowest}
    anchor = lowest if first == lowest else lowest % step
    totals = range(lowest, highest + 1, step)
    if target and 0 < (passing := bisect_left(totals, True, key=target.passes)) < len(totals):
        starts.add(anchor := totals[passing])
    starts.update(range(first + (anchor - first) % width, min(last + width, highest) + 1, width))
    return sorted(starts), step


def _round_width(totals: int) -> int:
    """The narrowest round number of totals a row that keeps the rows few."""
    widths: Iterator[int] = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    return next(width for width in widths if totals <= width * _ROWS_WHEN_GROUPED)
