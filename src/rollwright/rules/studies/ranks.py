"""The ways to be trained in a game, and a character who has nothing but one of them."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.errors import LimitError, NotAllowedError, quoted
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.rulesets.loading import AnyRules, as_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset, Skill
from rollwright.rules.sheets.loading import parse_sheet
from rollwright.rules.sheets.sheet import Training
from rollwright.values.names import Names

USUAL_LEVEL = 5
MOST_POINTS = 1_000

_ANY_ABILITY = "Modifier"
_ANY_SKILL = Skill("Any skill", "skill", (_ANY_ABILITY,))


class Rank(Struct, frozen=True):
    name: str
    """A tier's name, or `points-2`, or `expertise-2` for those points with Expertise."""
    training: Training


def ranks_of(rules: Ruleset, cap: int) -> Iterator[Rank]:
    """From the weakest to the strongest."""
    yield from (Rank(tier.name, Training(tier)) for tier in rules.tiers)
    if rules.points:
        for points in range(cap + 1):
            yield Rank(f"points-{points}", Training(free_points=points))
        for points in range(1, cap + 1) if rules.points.expertise_adds else ():
            yield Rank(f"expertise-{points}", Training(free_points=points, expertise=("",)))


def cap_of(rules: Ruleset, values: Mapping[str, int]) -> int:
    cap = rules.points.cap_for(values) if rules.points else 0
    if cap > MOST_POINTS:
        raise LimitError(f"A study takes a cap of up to {MOST_POINTS:,} points. Lower the cap.")
    return cap


def variables_at(rules: Ruleset, level: int, modifier: int) -> dict[str, int]:
    """For someone who has this modifier in every ability."""
    if not 1 <= level <= rules.highest_level:
        problem = f"{rules.name} has levels from 1 to {rules.highest_level}. Use those."
        raise NotAllowedError(problem).about("level")
    modifiers = {each.name: modifier for each in rules.abilities}
    return rules.variables(level, modifiers) | {"modifier": modifier}


@checked
def typical(
    rules: AnyRules, tier: str, *, level: int | None = None, modifier: int | None = None
) -> Attempt:
    """A check by anyone of one tier, to set against another in a contest.

    rules: A ruleset, the name of a built-in one, or a file.
    tier: Its name, or with points such a name as `points-2` or `expertise-2`.
    level: By default 5.
    modifier: Of every ability. By default the ruleset's usual one, such as +3.
    """
    game = as_ruleset(rules)
    level = min(USUAL_LEVEL, game.highest_level) if level is None else level
    modifier = game.study.modifier if modifier is None else modifier
    ranks = ranks_of(game, cap_of(game, variables_at(game, level, modifier)))
    rank = Names(f"tier of {game.name} at level {level}", ranks).find(tier)
    blank = parse_sheet({"name": "Anyone", "rules": game.name, "level": level}, game)
    sheet = replace(
        blank,
        name=f"{game.name}:{rank.name}",
        modifiers=dict.fromkeys((*blank.modifiers, _ANY_ABILITY), modifier),
        skills=Names("skill", [_ANY_SKILL]),
        trained={_ANY_SKILL.name: rank.training},
    )
    return Attempt(sheet, _ANY_SKILL.name)


def rules_and_tier(text: str) -> tuple[str, str]:
    rules, _, tier = (part.strip() for part in text.rpartition(":"))
    if not tier:
        raise NotAllowedError(f"{quoted(text)} names no tier. Write it as in d20-plus:adept.")
    return rules, tier
