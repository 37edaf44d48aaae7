"""Effects that stay on a character until they are used up or removed."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, TypedDict, Unpack, get_args

from msgspec.structs import replace

from rollwright.campaign.log.facts import EffectChanged
from rollwright.campaign.state import State, owned
from rollwright.campaign.store import Store
from rollwright.dice.tree import Number
from rollwright.errors import LimitError, NotAllowedError, UnknownNameError, counted, listed
from rollwright.rules.checks.attempt import Attempt, many
from rollwright.rules.checks.check import Check
from rollwright.rules.checks.plan import Plan, skill_plan, usual_ability
from rollwright.rules.effects import MOST_USES, Effect, Kind
from rollwright.rules.extras import vet_plus
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import PARTY, Names, display_name, key, listed_names, one_line

MOST_EFFECTS = 50


class EffectOptions(TypedDict, total=False):
    """What an effect does. These are laid over the ruleset's effect of the same name."""

    bonus: str | Sequence[str] | None
    malus: str | Sequence[str] | None
    plus: int | str | Sequence[str] | None
    advantage: bool
    disadvantage: bool
    kinds: Kind | Sequence[Kind]
    skills: str | Sequence[str]
    uses: int | None


class Effects:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(
        self, who: str, name: str, *, renew: bool = True, **options: Unpack[EffectOptions]
    ) -> list[EffectChanged]:
        """Put an effect on a character or the party. With `renew`, it replaces its namesake."""
        with self._store.changing() as state:
            effect = _effect(state.rules, name, options)
            return [_put(state, state.sheet(each), effect, renew) for each in state.members(who)]

    def remove(self, who: str, name: str) -> list[EffectChanged]:
        """Take an effect off a character, or off all in the party who have it."""
        with self._store.changing() as state:
            held = [
                (each.name, effect)
                for each in state.members(who)
                for effect in state.effects_on(each.name)
            ]
            if not held:
                raise UnknownNameError('There is no effect to remove. See "effect list".')
            wanted = key(Names("effect", (effect for _, effect in held)).find(name).name)
            removed = [EffectChanged(*pair, True) for pair in held if key(pair[1].name) == wanted]
            for change in removed:
                state.effects.delete(owned(change.who, wanted))
            return [*map(state.record, removed)]

    def on(self, who: str = PARTY) -> dict[str, list[Effect]]:
        """By character."""
        with self._store.reading() as state:
            return {each.name: state.effects_on(each.name) for each in state.members(who)}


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


def _effect(rules: Ruleset, name: str, options: EffectOptions) -> Effect:
    name = one_line(name, "An effect's name")
    given: dict[str, Any] = {k: v for k, v in options.items() if v or (k == "uses" and v == 0)}
    for field in given.keys() & {"kinds", "skills"}:
        given[field] = tuple(listed_names(given[field]))
    for field in given.keys() & {"bonus", "malus", "plus"}:
        text, *more = many(given[field])
        if more:
            raise NotAllowedError(f"An effect has one --{field}. Add the rest as other effects.")
        given[field] = text.strip()
    if "plus" in given:
        vet_plus(given["plus"])
    effect = replace(rules.effects.get(name) or Effect(display_name(name)), **given)
    if not effect.does_something:
        try:
            effect = replace(rules.effects.find(name), **given)
        except UnknownNameError as error:
            raise UnknownNameError(
                f"{error if rules.effects else 'This effect does nothing.'} For one of your own, "
                "give --bonus, --malus, --plus, --advantage or --disadvantage."
            ) from None
    if effect.uses is not None and (
        type(effect.uses) is not int or not 0 < effect.uses <= MOST_USES
    ):
        raise LimitError(f"An effect has 1 to {MOST_USES:,} uses. For no limit, leave out --uses.")
    if not set(effect.kinds) <= set(get_args(Kind)) & set(rules.kinds):
        raise NotAllowedError(
            f"The kinds of roll in {rules.name} are {listed(rules.kinds)}. Use those."
        )
    narrowed = effect.kinds and effect.skills and given.keys() & {"kinds", "skills"}
    return replace(effect, match="both") if narrowed else effect


def _put(state: State, sheet: Sheet, effect: Effect, renew: bool) -> EffectChanged:
    if not renew and state.effects.get(owned(sheet.name, effect.name)):
        raise NotAllowedError(f"{sheet.name} already has {effect.name}. Ask the GM to change it.")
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
    trials = [*_trials(sheet, effect, others)]
    if not trials:  # it waits for a weapon or a tool, but a bad die is still refused now
        trials = [*islice(_trials(sheet, replace(effect, kinds=(), skills=()), others), 1)]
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
