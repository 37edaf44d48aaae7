"""The ratings that a ruleset's own characters can have."""

from contextlib import suppress
from math import floor

from msgspec.structs import replace

from rollwright.dice.binding import bind
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.tree import Node, has_dice
from rollwright.errors import NotAllowedError, RollwrightError
from rollwright.files.reading import Problems
from rollwright.rules.rulesets.dice_rules import WorkRules
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.rulesets.shape import WorkEntry


def try_ratings(rules: Ruleset, problems: Problems) -> None:
    """Where the rating shapes the die, a new character must be able to roll at each tier."""
    formulas = {f"tiers.{each.name}.adds": each.adds for each in rules.tiers}
    if rules.points:
        formulas["points.adds"] = rules.points.adds
    for where, adds in formulas.items() if not rules.check.adds_rating else ():
        with problems.at(where):
            if adds and has_dice(adds):
                raise NotAllowedError(
                    "This is the rating, so it must be a number. Remove the dice."
                )
            rules.check.die_for(rules.bare_binder, _rating(rules, adds, 1, 0, 0), None)


def with_workers(rules: Ruleset, entry: WorkEntry) -> WorkRules:
    """Unless the file says, a game with no d20 supposes a middling character and its best."""
    found = {}
    with suppress(RollwrightError):  # a check reports a formula that fails, and says for whom
        if not rules.work.planned:
            highest = rules.modifier_of(rules.scores[-1]) if rules.abilities else 0
            found["typical_rating"] = _of_rank(rules, 1, min(rules.study.modifier, highest // 2), 2)
            found["best_rating"] = _of_rank(rules, rules.highest_level, highest, 1)
    given = {name: getattr(entry, name) for name in ("typical_rating", "best_rating")}
    return replace(rules.work, **found | {k: v for k, v in given.items() if v is not None})


def _of_rank(rules: Ruleset, level: int, modifier: int, part: int) -> int:
    """With that part of the highest tier, or of the cap."""
    if rules.points:
        cap = rules.points.cap_for(rules.variables(level, {}))
        return _rating(rules, rules.points.adds, level, modifier, cap // part)
    tiers = [*rules.tiers]
    return _rating(rules, tiers[len(tiers) // part - (part == 1)].adds, level, modifier, 0)


def _rating(rules: Ruleset, adds: Node | None, level: int, modifier: int, points: int) -> int:
    values = rules.variables(level, {each.name: modifier for each in rules.abilities})
    values |= {"modifier": modifier, "points": points}
    return floor(odds_of_tree(bind(adds, values)).mean) if adds else 0
