"""The rule for one extended check. The tracker and the forecast both follow it."""

from typing import Literal, TypeAlias

from rollwright.dice.printer import notation
from rollwright.dice.tree import Condition, Explosion, Extreme, Node, Number, Pool, Sum
from rollwright.errors import NotAllowedError
from rollwright.rules.checks.plan import Plan
from rollwright.rules.modifiers import with_edge
from rollwright.rules.rulesets.ruleset import D20, Ruleset

Event: TypeAlias = Literal["setback", "breakthrough"] | None

EVENTS: dict[int, Event] = {1: "setback", 20: "breakthrough"}
"""By the natural roll."""


def require_d20(rules: Ruleset) -> None:
    if not rules.rolls_d20:
        raise NotAllowedError(
            f"Extended checks turn on a natural 1 or 20, and {rules.name} rolls "
            f"{notation(rules.die)}. Use rules whose check die is a d20."
        )


def extra_roll(plan: Plan, natural: int) -> Node:
    """What is rolled after a natural 1 or 20."""
    settings = plan.rules.settings
    again = Explosion(Condition("=", natural), compounds=False)
    die = Pool(1, 20, explosion=again) if settings.extra_criticals else D20
    if settings.extra_roll == "bare":
        return die
    added = (tree for _, tree in plan.parts[1:])
    return Extreme("max", (Sum((with_edge(die, plan.edge), *added)), Number(0)))


def gain(event: Event, total: int, extra: int = 0) -> int:
    """What a check does to progress, before the floor."""
    return -extra if event == "setback" else max(total, 0) + extra


def floor_of(rules: Ruleset) -> int | None:
    """Where progress stops falling, if it does."""
    return None if rules.settings.negative_progress else 0
