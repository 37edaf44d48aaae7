"""Rulesets side by side."""

import csv
from collections.abc import Iterator
from itertools import groupby
from typing import TextIO

from msgspec.structs import asdict

from rollwright.dice.distribution import fraction_text
from rollwright.dice.printer import notation
from rollwright.present.formats.escaping import inert
from rollwright.present.report import BLANK, Cell, Json, Report, Table, faint, strong
from rollwright.present.wording.figures import decimal, percent
from rollwright.rules.comparison import Comparison, Row, Series

_DCS_ABREAST = 3


def comparison_json(comparison: Comparison) -> Json:
    return {
        "modifier": comparison.modifier,
        "rows": [
            _row_json(comparison, series, row)
            for series, rows in by_series(comparison)
            for row in rows
        ],
    }


def write_comparison(comparison: Comparison, file: TextIO) -> None:
    """As CSV, with the columns of the JSON."""
    rows = comparison_json(comparison)["rows"]
    table = csv.DictWriter(
        file, [name for name in rows[0] if name != "chance_exact"], lineterminator="\n"
    )
    table.writeheader()
    for row in rows:
        del row["chance_exact"]  # a spreadsheet would read 3/5 as a date
        row["rulings"] = "; ".join(row["rulings"])
        table.writerow({column: inert(value) for column, value in row.items()})


def comparison_report(comparison: Comparison) -> Report:
    report: Report = []
    by_level = sorted(by_series(comparison), key=lambda pair: pair[0].level)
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


def by_series(comparison: Comparison) -> Iterator[tuple[Series, tuple[Row, ...]]]:
    width = len(comparison.dcs)
    for index, series in enumerate(comparison.series):
        yield series, comparison.rows[index * width : (index + 1) * width]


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


def _row_json(comparison: Comparison, series: Series, row: Row) -> Json:
    return asdict(row) | {
        "rulings": [*row.rulings],
        "matched_to": comparison.references[row.level].name,
        "expression": notation(series.curve.plan.tree),
        "chance_exact": fraction_text(series.curve.exact_chance(row.dc)),
    }
