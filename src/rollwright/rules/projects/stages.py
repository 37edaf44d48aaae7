"""How a worker's check changes as the uses of their effects run out."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from rollwright.rules.checks.plan import Plan
from rollwright.rules.effects import Effect

Planner: TypeAlias = Callable[[Sequence[Effect]], Plan]
"""Plans the check for a worker who has these effects."""


class Stage(Struct, frozen=True):
    """A run of checks that are all alike."""

    plan: Plan
    held: tuple[Effect, ...]
    """The worker's effects when it starts."""
    checks: int | None
    """None for the last stage, which has no end."""


def stages_of(planner: Planner, effects: Sequence[Effect]) -> list[Stage]:
    stages, held = [], tuple(each for each in effects if not each.until)  # downtime ends those
    while True:
        plan = planner(held)
        checks = min((each.uses for each in plan.effects if each.uses), default=None)
        stages.append(Stage(plan, held, checks))
        if checks is None:
            return stages
        held = _left_after(stages[-1], checks)


def held_after(stages: Sequence[Stage], checks: int) -> tuple[Effect, ...]:
    """The worker's effects once so many checks are made."""
    for stage in stages:
        if stage.checks is None or checks < stage.checks:
            break
        checks -= stage.checks
    return _left_after(stage, checks)


def _left_after(stage: Stage, checks: int) -> tuple[Effect, ...]:
    left = (each.used(checks) if each in stage.plan.effects else each for each in stage.held)
    return tuple(filter(None, left))
