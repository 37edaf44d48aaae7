"""Effects that stay on a character until they are used up or removed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, get_args

from msgspec.structs import replace

from rollwright.campaign.log.facts import EffectChanged
from rollwright.campaign.state import State, owned
from rollwright.dice.tree import Number
from rollwright.errors import LimitError, NotAllowedError, UnknownNameError, counted, listed
from rollwright.remedies import Remedy
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check
from rollwright.rules.checks.plan import Plan, skill_plan, usual_ability
from rollwright.rules.effects import MOST_USES, Effect, Kind, Until
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import display_name, key, one_line

MOST_EFFECTS = 50


class HeldEffects(dict[str, list[Effect]]):
    """Each character's effects, by the character's name."""


def use_effects(state: State, check: Check) -> Check:
    """Count one use of each effect that a roll took, and note on the check what is left."""
    notes = []
    for name in check.effects if check.terms else ():
        place = owned(check.who, name)
        effect = state.effects.get(place)
        if effect is None or effect.uses is None:
            continue
        if left := effect.used():
            state.effects.put(place, left)
            notes.append(f"{name} has {counted(effect.uses - 1, 'use')} left.")
        else:
            state.effects.delete(place)
            notes.append(f"{name} is used up.")
    return replace(check, notes=(*check.notes, *notes))


def effect_named(rules: Ruleset, name: str, given: dict[str, Any]) -> Effect:
    """With dice or numbers of its own, it is those and no more. Otherwise it is the ruleset's."""
    name = one_line(name, "An effect's name")
    known = rules.effects.get(name)
    effect = Effect(known.name if known else display_name(name), **given)
    if not effect.does_something:
        try:
            effect = replace(rules.effects.find(name), **given)
        except UnknownNameError as error:
            raise UnknownNameError(
                error.cause if rules.effects else "This effect does nothing.",
                Remedy(
                    "For one of your own, say what it does, as with {bonus} or {advantage=True}."
                ),
            ) from None
    if effect.uses is not None and not 0 < effect.uses <= MOST_USES:
        raise LimitError(
            f"An effect has 1 to {MOST_USES:,} uses.", Remedy("For no limit, leave out {uses}.")
        )
    if not set(given.get("kinds", ())) <= set(get_args(Kind)) & set(rules.kinds):
        raise NotAllowedError(
            f"The kinds of roll in {rules.name} are {listed(rules.kinds)}. Use those."
        )
    narrowed = effect.kinds and effect.skills and given.keys() & {"kinds", "skills"}
    return replace(effect, match="both") if narrowed else effect


def end_effects(state: State, names: Iterable[str], *ended: Until) -> list[EffectChanged]:
    """End the effects that these characters have until a rest, or until downtime."""
    over = [
        (name, each) for name in names for each in state.effects_on(name) if each.until in ended
    ]
    for name, effect in over:
        state.effects.delete(owned(name, effect.name))
    return [state.record(EffectChanged(name, effect, removed=True)) for name, effect in over]


def put_effect(state: State, sheet: Sheet, effect: Effect, renew: bool) -> EffectChanged:
    if not renew and state.effects.get(owned(sheet.name, effect.name)):
        raise NotAllowedError(
            f"{sheet.name} already has {effect.name}. Ask the GM to change it."
        ).about("name")
    others = [each for each in state.effects_on(sheet.name) if key(each.name) != key(effect.name)]
    if len(others) == MOST_EFFECTS:
        raise LimitError(f"A character can have at most {MOST_EFFECTS} effects. Remove some.")
    effect = tried_on(sheet, effect, others)
    state.effects.put(owned(sheet.name, effect.name), effect)
    return state.record(EffectChanged(sheet.name, effect))


def tried_on(sheet: Sheet, effect: Effect, others: Sequence[Effect]) -> Effect:
    """The effect with its skills in full, once it is seen to work on every roll that it joins."""
    named = [*map(sheet.find, effect.skills)]
    effect = replace(effect, skills=tuple(each.name for each in named))
    for skill in named:
        if skill.kind != "ability" and not effect.applies_to(skill.kind, skill.name, None):
            raise NotAllowedError(
                f"{skill.name} is not among the {listed(effect.kinds, 'or')} rolls, so this would "
                "never apply to it. Leave out the kind, or name another skill."
            )
    ready, others = (
        replace(effect, optional=False, when=None),
        [replace(e, optional=False) for e in others],
    )
    trials = [*_trials(sheet, ready, others)]
    if not trials:  # it waits for a weapon or a tool, but a bad die is still refused now
        trials = [*islice(_trials(sheet, replace(ready, kinds=(), skills=()), others), 1)]
    # A fixed number cannot make the odds fail, so each set of dice is tried once.
    by_dice = {(*(t for _, t in plan.parts if type(t) is not Number),): plan for plan in trials}
    for plan in by_dice.values():
        plan.odds  # noqa: B018 - working them out is the trial
    return effect


def _trials(sheet: Sheet, effect: Effect, others: Sequence[Effect]) -> Iterator[Plan]:
    """A plan for each different roll that the effect would join."""
    seen = set()
    varies = any("@" in each.plus for each in (*others, effect))  # with the points or the modifier
    for skill in sheet.skills:
        usual, training = [usual_ability(sheet, skill)], sheet.training(skill)
        for ability in (*sheet.modifiers,) if skill.needs_an_ability and varies else usual:
            own = [e for e in (*others, effect) if e.applies_to(skill.kind, skill.name, ability)]
            numbers = (training.points, sheet.modifiers.get(ability or "")) if varies else ()
            alike = (training.tier, numbers, *own)
            if effect in own and alike not in seen:
                seen.add(alike)
                yield skill_plan(Attempt(sheet, effects=own), sheet, skill, ability)
