"""Character sheets."""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from rollwright.present.json.shapes import shaped
from rollwright.present.views import json_of
from rollwright.rules.checks.ratings import Rating, Ratings, ratings
from rollwright.rules.effects import Effect, Kind
from rollwright.rules.modifiers import Edge
from rollwright.rules.sheets.sheet import Share, Sheet
from rollwright.values.names import slug


class RatingJson(Struct):
    """It has `tier` and `source`, or else `points`, `sources` and `expertise`."""

    name: str
    kind: Kind
    ability: str | None
    bonus: int
    adds: str
    edge: Edge
    passive: int | None
    tier: str | UnsetType = UNSET
    source: str | UnsetType | None = UNSET
    points: int | UnsetType = UNSET
    sources: list[Share] | UnsetType = UNSET
    expertise: bool | UnsetType = UNSET


class RatingsJson(Struct):
    skills: dict[str, RatingJson]


class AbilityJson(Struct):
    score: int | None
    modifier: int


class ToolJson(Struct):
    missing_parts: list[str]


class SheetJson(RatingsJson, kw_only=True):
    """The last four keys are there only under rules with points."""

    name: str
    rules: str
    level: int
    classes: dict[str, int]
    species: str | None
    features: list[str]
    offers: list[str]
    culture: str | None
    background: str | None
    abilities: dict[str, AbilityJson]
    tools: dict[str, ToolJson]
    notes: list[str]
    cap: int | UnsetType = UNSET
    unspent: int | UnsetType = UNSET
    spent: int | UnsetType = UNSET
    free_points: list[Share] | UnsetType = UNSET


@json_of.add
def sheet_json(sheet: Sheet, effects: Sequence[Effect] = ()) -> SheetJson:
    data = shaped(
        SheetJson,
        sheet,
        rules=sheet.rules.name,
        classes={slug(name): level for name, level in sheet.classes.items()},
        species=sheet.species and slug(sheet.species),
        features=[each.name for each in sheet.features],
        culture=sheet.culture and slug(sheet.culture),
        background=sheet.background and slug(sheet.background),
        abilities={
            slug(a): AbilityJson(sheet.scores.get(a), m) for a, m in sheet.modifiers.items()
        },
        tools={slug(name): ToolJson([*parts]) for name, parts in sheet.tools.items()},
        skills=ratings_json(ratings(sheet, effects)).skills,
    )
    if budget := sheet.budget:
        data.cap, data.unspent, data.spent = budget.cap, budget.unspent, budget.spent
        data.free_points = [*budget.earned]
    return data


@json_of.add
def ratings_json(rated: Ratings) -> RatingsJson:
    return RatingsJson({name: rating_json(rating) for name, rating in rated.items()})


@json_of.add
def rating_json(rating: Rating) -> RatingJson:
    skill, training = rating.skill, rating.training
    ability = rating.ability and slug(rating.ability)
    data = shaped(RatingJson, rating, name=skill.name, kind=skill.kind, ability=ability)
    if training.tier:
        data.tier, data.source = training.tier.name, training.tier_source or None
    else:
        data.points, data.sources = training.points, [*training.shares]
        data.expertise = bool(training.expertise)
    return data
