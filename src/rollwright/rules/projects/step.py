"""The rule for one extended check. The tracker and the forecast both follow it."""

from collections.abc import Mapping
from typing import Literal, TypeAlias, cast

from msgspec.structs import replace

from rollwright.dice.formulas import Column, each_case, evaluate
from rollwright.dice.tree import Condition, Explosion, Extreme, Node, Number, Pool, Sum
from rollwright.rules.checks.plan import Plan
from rollwright.rules.judging.criteria import first_holding
from rollwright.rules.judging.target import Target
from rollwright.rules.modifiers import with_edge
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import variable_name

Event: TypeAlias = Literal["setback", "breakthrough"] | None


def work_reads(rules: Ruleset) -> frozenset[str]:
    """The variables of a check that decide what it does to a project."""
    scale = rules.scale
    return frozenset(rules.work.reads if scale.takes_dc else rules.work.reads | scale.reads)


def judge_work(
    rules: Ruleset, rating: int | None, of_dice: Mapping[str, Column]
) -> list[tuple[Event, int]]:
    """For each of the totals `of_dice`, the event and the progress that the check itself makes."""
    scale, work = rules.scale, rules.work
    values = Target(None, False, scale, rating).values(of_dice)
    if not scale.takes_dc:
        places = scale.places(values)
        for place, degree in enumerate(scale.degrees):
            values.setdefault(variable_name(degree.name), [int(each == place) for each in places])
    events = cast(list[Event], [*work.events, None])
    found = (events[each] for each in first_holding([*work.events.values()], values))
    return [*zip(found, each_case(evaluate(work.progress, values)), strict=False)]


def extra_roll(plan: Plan, event: Event) -> Node | None:
    """What is rolled after a setback or a breakthrough, if anything is."""
    rules, die = plan.rules, plan.rules.work.extra
    if event is None or die is None:
        return None
    if rules.settings.extra_criticals and isinstance(die, Pool) and die.sides > 1:
        face = die.faces[0 if event == "setback" else -1]
        die = replace(die, explosion=die.explosion or Explosion(Condition("=", face), False))
    if rules.settings.extra_roll == "bare":
        return die
    return Extreme("max", (Sum((with_edge(die, plan.edge), *plan.falls.added)), Number(0)))


def gain(event: Event, made: int, extra: int = 0) -> int:
    """What a check does to progress, before the floor."""
    return -extra if event == "setback" else max(made, 0) + extra


def floor_of(rules: Ruleset) -> int | None:
    """Where progress stops falling, if it does."""
    return None if rules.settings.negative_progress else 0
