"""What a comparison's chart shows."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import TypeAlias

from rollwright.errors import LimitError
from rollwright.present.charts.parts import MOST_POINTS, Chart, Panel, Stacks, Trace, short
from rollwright.present.wording.comparisons import by_degrees, question_text, supposing, tier_label
from rollwright.rules.judging.target import DegreeChance
from rollwright.rules.studies.comparison import Comparison, Study
from rollwright.rules.studies.curve import Curve
from rollwright.rules.studies.questions import Row

MOST_PANELS = 12

_Points: TypeAlias = Callable[[Row], tuple[Sequence[int], Sequence[float]]]

_D20_DCS = (1, 30)


def comparison_chart(comparison: Comparison) -> Chart:
    """By level or by modifier if each check has one figure, and otherwise by DC."""
    study = comparison.study
    firsts = [rows[0] for _, rows in comparison.by_series]
    stacks: list[Stacks] = []
    if len(study.dcs) <= 1 < len(comparison.references):
        panels = [*panels_by_stage(firsts, study)]
    elif study.against:
        panels, stacks = [], [_contest_stacks(firsts)]
    else:
        panels = [*panels_by_dc(firsts, dc_span(comparison))]
        if len(comparison.references) == 1 and len(study.dcs) <= 3:
            stacks = [
                Stacks(short(title, 48), [(short(row.tier), row.named_degrees) for row in rows])
                for title, rows in by_degrees(comparison.by_series, study)
            ]
    if len(panels) + len(stacks) > MOST_PANELS:
        raise LimitError(f"A chart holds {MOST_PANELS} panels. Give fewer levels, or a single DC.")
    title = (
        question_text(comparison)
        if len(study.dcs) <= 1 < len(comparison.references) or study.against or not panels
        else "The chance of meeting a DC"
    )
    return Chart(
        short(title + supposing(study, study.modifiers), 110), panels, footnote(firsts), stacks
    )


def footnote(rows: Sequence[Row]) -> str:
    ruled = "* rests on a ruling or a house rule" * any(each.rulings for each in rows)
    return ruled + "; a faint line is without the house rules" * any(each.base for each in rows)


def dc_span(comparison: Comparison) -> range:
    """For a d20 it is always the same, so that its charts can be set side by side."""
    curves = {each.curve for each in comparison.series if each.curve.takes_dc}
    spans = [_D20_DCS if each.plan.rules.rolls_d20 else _likely(each) for each in curves]
    ends = [*comparison.dcs, *(end for span in spans for end in span)]
    return range(min(ends), max(ends) + 1) if ends else range(0)


def _likely(curve: Curve) -> tuple[int, int]:
    """Without the far tail of exploding dice."""
    low, high = curve.span
    tail = curve.hardest_for(0.005)
    return low, tail + 1 if tail is not None and low < tail < high else high


def panels_by_stage(rows: Sequence[Row], study: Study) -> Iterator[Panel]:
    """There is one row for each series."""
    by_level = len(study.levels) > 1
    also = by_level and len(study.modifiers) > 1
    for title, group in _groups(rows, lambda row: f", modifier {row.modifier:+}" * also).items():

        def points(row: Row) -> tuple[Sequence[int], Sequence[float]]:
            across, up = (
                row.level if by_level else row.modifier,
                row.dc if study.chance else row.chance,
            )
            return ([], []) if up is None else ([across], [up])

        ordered = sorted(group, key=lambda row: (row.level, row.modifier))
        yield from _panels(
            title,
            "Level" if by_level else "Modifier",
            "DC" if study.chance else "Chance",
            ordered,
            points,
        )


def panels_by_dc(rows: Sequence[Row], dcs: range) -> Iterator[Panel]:
    dcs = dcs[:: ceil(len(dcs) / MOST_POINTS) or 1]
    also = len({row.modifier for row in rows}) > 1
    judged = [row for row in rows if row.series.curve.takes_dc]
    groups = _groups(
        judged, lambda row: f", level {row.level}" + f", modifier {row.modifier:+}" * also
    )
    for title, group in groups.items():
        yield from _panels(
            title, "DC", "Chance", group, lambda row: (dcs, row.series.curve.chances(dcs))
        )


def _groups(rows: Sequence[Row], detail: Callable[[Row], str]) -> dict[str, list[Row]]:
    """Points with Expertise have a panel of their own, or their lines would hide the others."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        training = row.series.curve.plan.training
        expert = " with Expertise" if training and training.expertise else ""
        groups.setdefault(short(row.rules, 30) + expert + detail(row), []).append(row)
    return groups


def _panels(
    title: str, across: str, up: str, rows: Sequence[Row], points: _Points
) -> Iterator[Panel]:
    """A house rule is drawn over its base, and has a second panel for the difference."""
    tiers: dict[str, list[Row]] = {}
    for row in rows:
        tiers.setdefault(row.tier, []).append(row)
    bases, lines, changes = [], [], []
    for look, own in enumerate(tiers.values()):
        label = short(tier_label(row.series for row in own))
        line = {x: y for row in own for x, y in zip(*points(row), strict=True)}
        if line:
            lines.append(Trace("line", [*line], [*line.values()], label, look=look))
        if any(row.base for row in own):
            base = {x: y for row in own for x, y in zip(*points(row.base or row), strict=True)}
            if shared := [x for x in line if x in base]:
                bases.append(Trace("line", [*base], [*base.values()], look=look, is_faint=True))
                changes.append(
                    Trace("line", shared, [line[x] - base[x] for x in shared], label, look=look)
                )
    if lines:
        yield Panel(title, across, [*bases, *lines], up=up, top=1 if up == "Chance" else None)
    if any(y for each in changes for y in each.ys):
        base_name = next(row.base.rules for row in rows if row.base)
        yield Panel(f"The change from {short(base_name, 30)}", across, changes, up=up)


def _contest_stacks(rows: Sequence[Row]) -> Stacks:
    bars = [
        (
            short(row.series.name),
            [
                DegreeChance("wins", True, row.contest.first),
                DegreeChance("stalemate", False, row.contest.stalemate),
                DegreeChance("loses", False, row.contest.second),
            ],
        )
        for row in rows
        if row.contest
    ]
    return Stacks(f"Level {rows[0].level}", bars)
