"""Rulesets side by side."""

from collections.abc import Iterator
from itertools import groupby

from rollwright.present.report import BLANK, Cell, Report, Table, faint, strong
from rollwright.present.views import report_of
from rollwright.present.wording.figures import decimal, percent
from rollwright.rules.comparison import Comparison, Row, Series

_DCS_ABREAST = 3


@report_of.add
def comparison_report(comparison: Comparison) -> Report:
    report: Report = []
    by_level = sorted(comparison.by_series, key=lambda pair: pair[0].level)
    for level, group in groupby(by_level, key=lambda pair: pair[0].level):
        pairs = list(group)
        report.append((strong(f"Level {level}"), f", with a modifier of {comparison.modifier:+}"))
        for first in range(0, len(comparison.dcs), _DCS_ABREAST):
            shown = slice(first, first + _DCS_ABREAST)
            header = ["", "Dice", "Mean", *(f"DC {dc}" for dc in comparison.dcs[shown])]
            report += [
                Table("l" + "r" * (len(header) - 1), header, [*_table_rows(pairs, shown)]),
                BLANK,
            ]
        reference = comparison.references[level]
        report.append(
            (faint(f"In brackets: the DC that is as hard as it is for {reference.name}."),)
        )
        if rulings := dict.fromkeys(each for series, _ in pairs for each in series.rulings):
            report.append(Table("l", (), [[faint(f"* rests on: {'; '.join(rulings)}.")]]))
        report.append(BLANK)
    return report[:-1]


def _table_rows(pairs: list[tuple[Series, tuple[Row, ...]]], shown: slice) -> Iterator[list[Cell]]:
    for rules, group in groupby(pairs, key=lambda pair: pair[0].rules):
        yield [strong(rules)]
        for series, rows in group:
            yield [
                f"  {series.tier}{' *' if series.rulings else ''}",
                str(series.curve.dice),
                decimal(series.curve.mean),
                *(
                    f"{percent(row.chance, aligned=True)} {f'({row.matching_dc})':>4}"
                    for row in rows[shown]
                ),
            ]
