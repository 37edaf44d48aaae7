"""The odds of one or more expressions: a summary, and histograms on shared rows."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd

from msgspec import Struct
from msgspec.structs import asdict

from rollwright.dice.distribution import Distribution
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.parser import parse_typed
from rollwright.dice.weights import MOST_TOTALS, Work
from rollwright.errors import LimitError, NotAllowedError
from rollwright.present.report import BLANK, Bar, Cell, Json, Report, Styled, Table, strong
from rollwright.present.wording.figures import chance_text, decimal, exact, percent

MOST_EXPRESSIONS = 12

_ROWS_IN_FULL = 45
_ROWS_WHEN_GROUPED = 30
_TAIL = Fraction(1, 2000)
_SIDE_BY_SIDE = 3
_LONGEST_HEADING = 12


class OddsTable(Struct, frozen=True):
    """Distributions to show side by side, perhaps against a DC."""

    distributions: Sequence[Distribution]
    dc: int | None = None

    @property
    def totals(self) -> int:
        """At most how many there are, in all."""
        return sum((each.max - each.min) // each.step + 1 for each in self.distributions)

    @classmethod
    def of(cls, expressions: Sequence[str], dc: int | None = None) -> "OddsTable":
        if not expressions:
            raise NotAllowedError("There is nothing to work out. Give dice, such as 2d6.")
        if len(expressions) > MOST_EXPRESSIONS:
            raise LimitError(
                f"At most {MOST_EXPRESSIONS} expressions fit side by side. Give fewer."
            )
        # A typo in the last should not wait for the odds of the first.
        trees = [parse_typed(expression)[0] for expression in expressions]
        work = Work.current()
        return cls([odds_of_tree(tree, work) for tree in trees], dc)


def odds_json(table: OddsTable) -> Json:
    if table.totals > MOST_TOTALS:
        raise LimitError(f"JSON lists at most {MOST_TOTALS:,} totals. Ask for fewer rolls at once.")
    each = [_distribution_json(odds, table.dc) for odds in table.distributions]
    return each[0] if len(each) == 1 else {"odds": each}


def odds_report(table: OddsTable) -> Report:
    return [odds_summary(table), *histograms(table.distributions, table.dc)]


def odds_summary(table: OddsTable) -> Table:
    all_odds, dc = table.distributions, table.dc
    header = ["Roll", "Min", "Max", "Mean", "Median", "Spread"]
    rows: list[list[Cell]] = [
        [
            strong(odds.expression),
            *(str(odds.min), str(odds.max), decimal(odds.mean), str(odds.median)),
            decimal(odds.standard_deviation, 2),
        ]
        for odds in all_odds
    ]
    if dc is not None:
        header.append(f"At least {dc}")
        for row, odds in zip(rows, all_odds, strict=True):
            row.append(strong(chance_text(odds.at_least(dc))))
    return Table("l" + "r" * (len(header) - 1), header, rows)


def histograms(all_odds: Sequence[Distribution], dc: int | None) -> Report:
    """Tables of bars, all on the same rows and the same scale."""
    starts, step = _row_starts(all_odds, dc)
    reached = [[*map(odds.at_least, starts), Fraction(0)] for odds in all_odds]
    tallest = max(here - above for column in reached for here, above in pairwise(column))
    ends = [*(start - step for start in starts[1:]), max(odds.max for odds in all_odds)]
    passes = [dc is not None and start >= dc for start in starts]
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


def _row_starts(all_odds: Sequence[Distribution], dc: int | None) -> tuple[list[int], int]:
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
    if dc is not None and lowest < dc <= highest:
        anchor = dc + (lowest - dc) % step
        starts.add(anchor)
    starts.update(range(first + (anchor - first) % width, min(last + width, highest) + 1, width))
    return sorted(starts), step


def _round_width(totals: int) -> int:
    """The narrowest round number of totals a row that keeps the rows few."""
    widths: Iterator[int] = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    return next(width for width in widths if totals <= width * _ROWS_WHEN_GROUPED)


def _distribution_json(odds: Distribution, dc: int | None) -> Json:
    return {
        "expression": odds.expression,
        "min": odds.min,
        "max": odds.max,
        **exact("mean", odds.mean),
        "median": odds.median,
        "standard_deviation": odds.standard_deviation,
        **({} if dc is None else {"dc": dc, **exact("chance", odds.at_least(dc))}),
        "outcomes": [*map(asdict, odds.outcomes())],
    }
