"""What a sheet says at a glance about each thing that the character can roll."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.dice.formulas import value_of
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.printer import notation
from rollwright.dice.tree import Node, Number, Sum, unlabelled
from rollwright.errors import RollwrightError
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.plan import formula_failure, joining, skill_plan, usual_ability
from rollwright.rules.effects import Effect, lasting
from rollwright.rules.modifiers import Edge
from rollwright.rules.rulesets.ruleset import Skill
from rollwright.rules.sheets.sheet import Sheet, Training

_KEEPING_ONE = re.compile(r"(\d+)d(\d+)k([hl])1\b")
_NO_PASSIVE = ("tool", "save")
_ENDS = {"h": "best of ", "l": "worst of "}


class Rating(Struct, frozen=True):
    """One line of a sheet: what the character adds when they roll something."""

    skill: Skill
    training: Training
    ability: str | None
    """The ability whose modifier is counted in. A tool has none until the task names one."""
    edge: Edge
    bonus: int
    """The fixed part of what the check adds."""
    adds: str
    """All that the check adds, as `+3 + 1d6`."""
    passive: int | None
    mean: Fraction
    is_added: bool = True
    """False in a game where `bonus` is a rating that decides the dice, or is rolled under."""

    @property
    def in_words(self) -> str:
        """What the check adds, for someone who reads no dice notation: `+ best of 3d10`."""
        plain = _KEEPING_ONE.sub(_kept_in_words, self.adds).replace(" * ", " × ")
        plain = f"{plain[0]} {plain[1:]}" if plain[1:2].isalpha() else plain
        plain = plain if self.is_added else f"rating {plain}"
        return f"{plain}, {self.edge}" if self.edge else plain


def _kept_in_words(pool: re.Match[str]) -> str:
    count, sides, end = pool.groups()
    return f"{'' if count == '1' else _ENDS[end]}{count}d{sides}"


class Ratings(dict[str, Rating]):
    """A character's ratings, by names such as `sleight-of-hand`."""


@checked
def ratings(sheet: Sheet, effects: Sequence[Effect] = ()) -> Ratings:
    """Rate every skill on a `sheet`, each tool that is owned or trained, and all that has a tier.

    The lasting ones among `effects` count toward the passive scores, and nothing else.
    """
    rated, staying = Ratings(), lasting(effects)
    alike: dict[object, Rating] = {}  # skills with the same training and ability rate the same
    for skill in filter(partial(_is_shown, sheet), sheet.skills):
        ability = usual_ability(sheet, skill)
        own, features = (joining(held, sheet, skill, ability) for held in (staying, sheet.features))
        same = (skill.kind in _NO_PASSIVE, ability, sheet.training(skill), *own, None, *features)
        if same not in alike:
            alike[same] = _under(own, sheet, rating_of(sheet, skill))
        rated[skill.slug] = replace(alike[same], skill=skill)
    return rated


def try_features(sheet: Sheet) -> None:
    """Refuse a sheet that has a feature with which something could not be rolled."""
    ready = replace(sheet, features=(*(replace(each, optional=False) for each in sheet.features),))
    seen = set()
    for skill in sheet.skills if sheet.features else ():
        for ability in sheet.modifiers if skill.needs_an_ability else [usual_ability(sheet, skill)]:
            features = joining(ready.features, ready, skill, ability)
            if features and (same := (ability, sheet.training(skill), *features)) not in seen:
                seen.add(same)
                skill_plan(Attempt(ready), ready, skill, ability).odds  # noqa: B018 - the trial


def _under(effects: Sequence[Effect], sheet: Sheet, rating: Rating) -> Rating:
    if not effects or rating.passive is None:
        return rating
    attempt, skill = Attempt(sheet, effects=effects), rating.skill
    try:
        passive = skill_plan(attempt, sheet, skill, usual_ability(sheet, skill)).passive
    except RollwrightError:  # the sheet must still open, since that is where an effect is ended
        passive = None
    return replace(rating, passive=passive)


def _is_shown(sheet: Sheet, skill: Skill) -> bool:
    if skill.kind == "tool":
        return skill.name in sheet.tools or skill.name in sheet.trained
    return skill.kind != "ability" or sheet.budget is None


def rating_of(sheet: Sheet, skill: Skill) -> Rating:
    plan = skill_plan(Attempt(sheet), sheet, skill, usual_ability(sheet, skill))
    bonus = 0
    dice: list[Node] = []
    for term in plan.terms:
        try:
            odds = odds_of_tree(term)
        except RollwrightError as error:
            raise formula_failure(sheet, skill, error) from None
        if odds.min == odds.max:
            bonus += odds.min
        else:
            dice.append(unlabelled(term))
    adds = notation(Sum((*([Number(bonus)] if bonus or not dice else []), *dice)))
    adds = adds if adds.startswith("-") else f"+{adds}"
    if not (is_added := sheet.rules.check.adds_rating):
        bonus = (plan.rating or 0) - sum(map(value_of, sheet.rules.check.edge_terms(plan.edge)))
        adds = str(bonus) if adds == "+0" else f"{bonus}, {adds}"
    return Rating(
        skill,
        sheet.training(skill),
        plan.ability,
        plan.edge,
        bonus,
        adds,
        None if skill.kind in _NO_PASSIVE else plan.passive,
        plan.odds.mean,
        is_added,
    )
