"""Rulesets, alone and side by side."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from rollwright.dice.formulas import value_of
from rollwright.dice.printer import notation
from rollwright.dice.tree import Number
from rollwright.present.json.forecasts import TermsJson, terms_json
from rollwright.present.json.shapes import shaped
from rollwright.present.views import json_of
from rollwright.rules.effects import Effect, Kind
from rollwright.rules.judging.scale import Degree
from rollwright.rules.modifiers import DieModifiers
from rollwright.rules.rulesets.ruleset import Difficulty, PointRules, Ruleset, Rulesets, Skill
from rollwright.rules.rulesets.shape import FeatureEntry, Mark, Settings
from rollwright.values.names import slug


class EffectJson(Effect, frozen=True, omit_defaults=False):
    """Modifiers that stay on a character."""


class FeatureJson(FeatureEntry, frozen=True, omit_defaults=False):
    """A permanent effect, which can also give tiers."""


class TierJson(DieModifiers, frozen=True):
    name: str
    rank: int
    adds: str | None
    picks: int | None


class LevelTableJson(Struct):
    levels: list[int]
    values: list[int]


class TaskJson(Struct):
    task: str
    dc: int


class ItemJson(Struct):
    name: str
    mark: Mark


class SkillJson(ItemJson):
    abilities: list[str]
    tasks: list[TaskJson]


class _TeacherJson(ItemJson):
    skills: list[str]
    tools: list[str]


class OriginJson(_TeacherJson):
    features: list[str]


class ClassJson(_TeacherJson):
    saves: list[str]
    features: dict[str, int]
    offers: dict[str, int]
    picks: int
    expertise: list[int]


class DegreeJson(Struct):
    success: bool
    when: str | None
    always: str | None


class HeadingJson(Struct):
    name: str
    title: str
    credit: str


class RulesetsJson(Struct):
    rules: list[HeadingJson]


class RulesetJson(HeadingJson):
    extends: str | None
    house_rules: list[str]
    highest_level: int
    die: str
    kinds: list[Kind]
    abilities: list[str]
    tables: dict[str, LevelTableJson]
    tiers: dict[str, TierJson]
    default_tier: str | None
    points: dict[str, int | str | None] | None
    outcomes: dict[str, DegreeJson]
    takes_dc: bool
    skills: dict[str, SkillJson]
    tools: dict[str, SkillJson]
    classes: dict[str, ClassJson]
    species: dict[str, OriginJson]
    features: dict[str, FeatureJson]
    cultures: dict[str, OriginJson]
    backgrounds: dict[str, OriginJson]
    difficulties: dict[str, Difficulty]
    effects: dict[str, EffectJson]
    projects: dict[str, TermsJson]
    settings: Settings
    notes: list[str]
    published: list[str]
    rulings: list[str]


@json_of.add
def rulesets_json(rulesets: Rulesets) -> RulesetsJson:
    return shaped(RulesetsJson, None, rules=[*rulesets])


@json_of.add
def ruleset_json(rules: Ruleset) -> RulesetJson:
    return shaped(
        RulesetJson,
        rules,
        extends=rules.extends or None,
        die=notation(rules.check.die),
        abilities=_slugs(rules.abilities),
        tiers={t.name: shaped(TierJson, t, adds=t.adds and notation(t.adds)) for t in rules.tiers},
        default_tier=rules.default_tier and rules.default_tier.name,
        points=_points_json(rules.points) if rules.points else None,
        outcomes={each.name: _degree_json(each) for each in rules.scale.degrees},
        takes_dc=rules.scale.takes_dc,
        skills={skill.slug: skill_json(skill) for skill in rules.skills},
        tools={tool.slug: skill_json(tool) for tool in rules.tools},
        classes=_teachers(ClassJson, rules.classes),
        species=_teachers(OriginJson, rules.species),
        features={slug(each.name): each for each in rules.features},
        cultures=_teachers(OriginJson, rules.cultures),
        backgrounds=_teachers(OriginJson, rules.backgrounds),
        difficulties={slug(each.name): each for each in rules.difficulties},
        effects={slug(each.name): each for each in rules.effects},
        projects={each.name: terms_json(each.terms) for each in rules.templates},
        notes=[*rules.doubts, *rules.gaps],
    )


def _points_json(points: PointRules) -> dict[str, int | str | None]:
    formulas = {name: each and notation(each) for name, each in asdict(points).items()}
    is_fixed = isinstance(points.per_level, Number)
    return formulas | {"per_level": value_of(points.per_level)} if is_fixed else formulas


def _degree_json(degree: Degree) -> DegreeJson:
    when, always = (each.text if each else None for each in (degree.when, degree.always))
    return DegreeJson(degree.success, when, always)


def skill_json(skill: Skill) -> SkillJson:
    tasks = [TaskJson(*task) for task in skill.tasks]
    return SkillJson(skill.name, skill.mark, [*map(slug, skill.abilities)], tasks)


def _teachers(shape: type[_TeacherJson], items: Iterable[Any]) -> dict[str, _TeacherJson]:
    return {
        slug(each.name): shaped(shape, each, skills=_slugs(each.skills), tools=_slugs(each.tools))
        for each in items
    }


def _slugs(skills: Iterable[Skill]) -> list[str]:
    return [skill.slug for skill in skills]
