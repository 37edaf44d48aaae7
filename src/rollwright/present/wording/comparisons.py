"""Rulesets side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import TypeAlias

from rollwright.errors import listed
from rollwright.present.report import BLANK, Cell, Report, Table, faint, strong
from rollwright.present.views import report_of
from rollwright.present.wording.checks import degree_words
from rollwright.present.wording.effects import modifiers_text
from rollwright.present.wording.figures import decimal, percent
from rollwright.rules.studies.comparison import Comparison, Study
from rollwright.rules.studies.questions import Row
from rollwright.rules.studies.series import Series

_Pairs: TypeAlias = Sequence[tuple[Series, Sequence[Row]]]

_DCS_ABREAST = 3
_GRID_WIDTH = 70


@report_of.add
def comparison_report(comparison: Comparison) -> Report:
    """With one figure for each check, and several levels or modifiers, it is a grid."""
    if len(comparison.dcs) <= 1 < len(comparison.references):
        return _grids(comparison)
    report: Report = []
    by_stage = sorted(comparison.by_series, key=lambda pair: (pair[0].level, pair[0].modifier))
    for stage, group in groupby(by_stage, key=lambda pair: (pair[0].level, pair[0].modifier)):
        report += [*_one_stage(comparison, [*group], comparison.references[stage]), BLANK]
    return report[:-1]


def question_text(comparison: Comparison) -> str:
    study = comparison.study
    if study.against:
        return f"The chance of beating {next(iter(comparison.references.values())).name}"
    if study.chance:
        return f"The hardest DC that leaves a chance of {percent(study.chance)}"
    if not study.dcs:
        return "The chance of success"
    return "The chance of meeting " + (f"DC {study.dcs[0]}" if len(study.dcs) == 1 else "a DC")


def supposing(study: Study, modifiers: Sequence[int]) -> str:
    """What every check has: `, with a modifier of +3 and advantage`."""
    is_read = any(each.abilities for each in study.games)
    one = [f"a modifier of {modifiers[0]:+}"] if len(modifiers) == 1 and is_read else []
    had = [*one, *study.features, *filter(None, [modifiers_text(study.extras)])]
    return f", with {listed(had)}" if had else ""


def tier_label(series: Iterable[Series]) -> str:
    first, *others = series
    return first.tier + (" *" if any(each.rulings for each in (first, *others)) else "")


def difference_text(row: Row, study: Study) -> str:
    """What the house rules change: percentage points, or with a wanted chance the DC."""
    if row.base is None or row.difference is None:
        return ""
    if not study.chance:
        return f"{row.difference * 100:+z.2f}"
    return "" if row.dc is None or row.base.dc is None else f"{row.dc - row.base.dc:+}"


def _figure(row: Row, study: Study) -> str:
    if not study.chance:
        return percent(row.chance, aligned=True)
    if row.dc is None:
        return (
            "-"
            if not row.series.curve.takes_dc
            else "any"
            if row.chance >= study.chance
            else "none"
        )
    return str(row.dc)


def _grids(comparison: Comparison) -> Report:
    study = comparison.study
    at_level = f" at level {study.levels[0]}" if len(study.levels) == 1 else ""
    report: Report = [
        (strong(question_text(comparison)), at_level + supposing(study, study.modifiers))
    ]
    varied = [name for name in ("level", "modifier") if len(getattr(study, f"{name}s")) > 1]
    for rules, group in groupby(comparison.rows, key=attrgetter("rules")):
        rows = [*group]
        cells = {(row.tier, row.level, row.modifier): _grid_cell(row, study) for row in rows}
        tiers: dict[str, list[Series]] = {}
        for row in sorted(rows, key=lambda row: _order_of(row.series)):
            tiers.setdefault(row.tier, []).append(row.series)
        labels = {name: tier_label(each) for name, each in tiers.items()}
        report += [BLANK, (strong(rules),)]
        for place, names in enumerate(_abreast(labels, max(map(len, cells.values())))):
            body: list[list[Cell]] = [
                [
                    *(str(level) if each == "level" else f"{modifier:+}" for each in varied),
                    *(cells.get((name, level, modifier), "") for name in names),
                ]
                for level, modifier in sorted(comparison.references)
                if any((name, level, modifier) in cells for name in names)
            ]
            header = [*map(str.capitalize, varied), *(labels[name] for name in names)]
            report += [*[BLANK] * bool(place), Table("r" * len(header), header, body)]
    notes = _footnotes(comparison.by_series, study)
    return [*report, BLANK, *notes] if notes else report


def _order_of(series: Series) -> tuple[bool, int]:
    """A higher cap brings more points, which belong before any with Expertise."""
    training = series.curve.plan.training
    return (bool(training.expertise), training.points) if training else (False, 0)


def _grid_cell(row: Row, study: Study) -> str:
    change = difference_text(row, study)
    return f"{_figure(row, study)} [{change}]" if change else _figure(row, study)


def _abreast(labels: dict[str, str], least: int) -> Iterator[list[str]]:
    """As many columns at a time as a terminal holds."""
    names: list[str] = []
    for name in labels:
        if names and sum(max(len(labels[e]), least) + 2 for e in (*names, name)) > _GRID_WIDTH:
            yield names
            names = []
        names.append(name)
    yield names


def _one_stage(comparison: Comparison, pairs: _Pairs, reference: Series) -> Report:
    study = comparison.study
    report: Report = [(strong(f"Level {reference.level}"), supposing(study, [reference.modifier]))]
    if study.chance or study.against:
        report.append((f"{question_text(comparison)}:",))
    has_base = any(rows[0].base for _, rows in pairs)
    abreast = _DCS_ABREAST - has_base
    for first in range(0, len(study.dcs) or 1, abreast):
        shown = slice(first, first + abreast)
        header = ["", "Dice", "Mean"]
        for titles in _titles(study)[shown]:
            header += [*titles, *["Change"] * has_base]
        body = [*_table_rows(pairs, shown, study, has_base)]
        report += [Table("l" + "r" * (len(header) - 1), header, body), BLANK]
    if len(comparison.references) == 1 and len(study.dcs) <= _DCS_ABREAST:
        report += _degree_tables(pairs, study)
    if study.dcs:
        report.append(
            (faint(f"In brackets: the DC that is as hard as it is for {reference.name}."),)
        )
    report += _footnotes(pairs, study)
    return report[:-1] if report[-1] == BLANK else report


def _titles(study: Study) -> list[list[str]]:
    if study.against:
        return [["Wins", "Stalemate", "Loses"]]
    if study.chance:
        return [["DC", "Chance"]]
    return [[f"DC {dc}"] for dc in study.dcs] or [["Success"]]


def _cells(row: Row, study: Study) -> list[str]:
    chance = percent(row.chance, aligned=True)
    if row.contest:
        return [
            chance,
            *(percent(e, aligned=True) for e in (row.contest.stalemate, row.contest.second)),
        ]
    if study.chance:
        return [_figure(row, study), chance]
    matching = "(-)" if row.matching_dc is None else f"({row.matching_dc})"
    return [f"{chance} {matching:>4}" if study.dcs else chance]


def _table_rows(pairs: _Pairs, shown: slice, study: Study, has_base: bool) -> Iterator[list[Cell]]:
    for rules, group in groupby(pairs, key=lambda pair: pair[0].rules):
        yield [strong(rules)]
        for series, rows in group:
            cells: list[Cell] = [
                f"  {tier_label([series])}",
                str(series.curve.dice),
                decimal(series.curve.mean),
            ]
            for row in rows[shown]:
                cells += [*_cells(row, study), *[difference_text(row, study)] * has_base]
            yield cells


def by_degrees(pairs: _Pairs, study: Study) -> Iterator[tuple[str, list[Row]]]:
    """For each game that names its outcomes, and each DC, a title and the rows that have them."""
    for rules, group in groupby(pairs, key=lambda pair: pair[0].rules):
        columns = [*zip(*(rows for _, rows in group), strict=True)]
        for column in columns if columns[0][0].series.curve.takes_dc else columns[:1]:
            if rows := [row for row in column if row.named_degrees]:
                at = (
                    ""
                    if rows[0].dc is None
                    else " at those DCs"
                    if study.chance
                    else f" at DC {rows[0].dc}"
                )
                yield f"The outcomes of {rules}{at}", rows


def _degree_tables(pairs: _Pairs, study: Study) -> Report:
    report: Report = []
    for title, rows in by_degrees(pairs, study):
        header = ["", *(degree_words(each.name).capitalize() for each in rows[0].named_degrees)]
        body: list[list[Cell]] = [[f"  {row.tier}", *_degree_cells(row)] for row in rows]
        report += [(strong(title),), Table("l" + "r" * (len(header) - 1), header, body), BLANK]
    return report


def _degree_cells(row: Row) -> Iterator[str]:
    """An outcome that the base lacks had no chance there."""
    usual = {each.name: each.chance for each in row.base.degrees} if row.base else {}
    for each in row.named_degrees:
        change = float(each.chance - usual.get(each.name, 0)) if usual else 0
        yield percent(each.chance, aligned=True) + (f" [{change * 100:+z.2f}]" if change else "")


def _footnotes(pairs: _Pairs, study: Study) -> Report:
    notes = []
    if bases := dict.fromkeys(rows[0].base.rules for _, rows in pairs if rows[0].base):
        unit = "the DC" if study.chance else "percentage points"
        notes.append(f"A figure with a sign is the change from {listed(bases)}, in {unit}.")
    if rulings := dict.fromkeys(each for series, _ in pairs for each in series.rulings):
        notes.append(f"* rests on: {'; '.join(rulings)}.")
    return [Table("l", (), [[faint(each)]]) for each in notes]
