"""Rulesets side by side."""

from msgspec import UNSET, Struct, UnsetType

from rollwright.dice.distribution import fraction_text
from rollwright.dice.printer import notation
from rollwright.present.views import json_of
from rollwright.rules.studies.comparison import Comparison
from rollwright.rules.studies.questions import Row


class RowJson(Struct):
    rules: str
    tier: str
    level: int
    dc: int | None
    mean: float
    chance: float
    dice: int
    matching_dc: int | None
    rulings: list[str]
    matched_to: str | None
    expression: str
    chance_exact: str | None
    modifier: int
    degrees: dict[str, float] | UnsetType = UNSET
    against: str | UnsetType = UNSET
    stalemate: float | UnsetType = UNSET
    base: str | UnsetType = UNSET
    base_dc: int | UnsetType | None = UNSET
    base_chance: float | UnsetType = UNSET
    difference: float | UnsetType | None = UNSET


class ComparisonJson(Struct):
    modifier: int
    rows: list[RowJson]


@json_of.add
def comparison_json(comparison: Comparison) -> ComparisonJson:
    rows: list[RowJson] = []
    for series, own in comparison.by_series:
        reference = comparison.references[series.level, series.modifier].name
        dice = notation(series.curve.plan.tree)
        rows += (_row_json(row, reference, dice) for row in own)
    return ComparisonJson(comparison.modifier, rows)


def _row_json(row: Row, reference: str, expression: str) -> RowJson:
    exact = row.exact_chance
    shown = RowJson(
        *(row.rules, row.tier, row.level, row.dc, row.mean, row.chance, row.dice, row.matching_dc),
        rulings=[*row.rulings],
        matched_to=reference if row.matched_to else None,
        expression=expression,
        chance_exact=None if exact is None else fraction_text(exact),
        modifier=row.modifier,
    )
    if row.contest:
        shown.against, shown.stalemate = reference, float(row.contest.stalemate)
    elif row.is_judged:
        shown.degrees = {each.name: float(each.chance) for each in row.degrees}
    if row.base:
        shown.base, shown.base_dc, shown.base_chance = row.base.rules, row.base.dc, row.base.chance
        shown.difference = row.difference
    return shown
