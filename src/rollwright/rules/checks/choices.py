"""Works out which skills, abilities and optional effects an attempt can use."""

from collections.abc import Sequence

from msgspec.structs import astuple, replace

from rollwright.errors import NotAllowedError, listed
from rollwright.remedies import Remedy
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.plan import Plan, bare_plan, skill_plan, usual_ability
from rollwright.rules.effects import Effect
from rollwright.rules.memo import memo_of
from rollwright.rules.modifiers import DieModifiers, vet
from rollwright.rules.rulesets.loading import as_ruleset
from rollwright.rules.rulesets.ruleset import Skill
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import Names, listed_names, many

OVERRULE = Remedy("Or overrule it with {force=True}.", gm=True)


def plans_for(attempt: Attempt, *asked: DieModifiers, at_hand: Sequence[str] = ()) -> list[Plan]:
    """One plan for each offered skill that the character is able to use.

    `asked` is what the GM's request adds. Tools `at_hand` can be used without being owned.
    A sheet cannot change, so it keeps the plans that were made from it.
    """
    sheet = attempt.who
    if not isinstance(sheet, Sheet) or attempt.rules is not None:
        return _plans(attempt, asked, at_hand)
    request = (astuple(replace(attempt, who=0, effects=(*attempt.effects,))), asked, *at_hand)
    try:
        plans: list[Plan] | None = memo_of(sheet).get(request)
    except TypeError:  # it holds a list, which could change
        return _plans(attempt, asked, at_hand)
    if plans is None:
        plans = _plans(attempt, asked, at_hand)
        if all(each.is_light for each in plans):
            memo_of(sheet).keep(request, plans)
    return [*plans]


def _plans(attempt: Attempt, asked: Sequence[DieModifiers], at_hand: Sequence[str]) -> list[Plan]:
    vet(attempt)
    attempt, chosen = with_chosen(attempt)
    sheet = attempt.who
    if isinstance(sheet, Sheet):
        plans = _sheet_plans(attempt, sheet, asked, at_hand)
    else:
        plans = [bare_plan(attempt, sheet)]
    if attempt.passive:
        plans = [each.as_passive() for each in plans]
    for name in chosen:
        plans = [plan for plan in plans if name in (e.name for e in plan.features + plan.effects)]
        if not plans:
            raise NotAllowedError(f"{name} does not apply to this roll.").about("use")
    return plans


def with_chosen(attempt: Attempt) -> tuple[Attempt, list[str]]:
    """The optional effects and features that it uses wait no longer. It gives their names too."""
    if not attempt.use:
        return attempt, []
    sheet = attempt.who if isinstance(attempt.who, Sheet) else None
    held = Names("effect", [*(sheet.features if sheet else ()), *attempt.effects])
    if not held:
        who = sheet.name if sheet else "A bare bonus"
        raise NotAllowedError(f"{who} holds no effect to use here.").about("use")
    names = [held.find(each).name for each in many(attempt.use)]

    def readied(effects: Sequence[Effect]) -> tuple[Effect, ...]:
        return tuple(
            replace(each, optional=False) if each.name in names else each for each in effects
        )

    chosen = replace(attempt, use=(), effects=readied(attempt.effects))
    return replace(
        chosen, who=replace(sheet, features=readied(sheet.features))
    ) if sheet else chosen, names


def _sheet_plans(
    attempt: Attempt, sheet: Sheet, asked: Sequence[DieModifiers], at_hand: Sequence[str]
) -> list[Plan]:
    if attempt.rules and as_ruleset(attempt.rules) != sheet.rules:
        raise NotAllowedError(
            f"{sheet.name}'s sheet names its own rules.", Remedy("Leave out {rules}.")
        )
    names = listed_names(many(attempt.skill))
    skills = list(dict.fromkeys(sheet.find(name) for name in names if name))
    if not skills:
        raise NotAllowedError(f"What does {sheet.name} roll? Name a skill.").about("skill")
    lacks = {
        skill: lack
        for skill in skills
        if skill.name not in at_hand and (lack := tool_lack(sheet, skill))
    }
    usable = skills if attempt.force else [skill for skill in skills if skill not in lacks]
    if not usable:
        mend = Remedy("Put that right on the sheet.", gm=True)
        raise NotAllowedError(" ".join(lacks.values()), mend, OVERRULE)
    passed_over = [lacks[skill] for skill in skills if skill not in usable]
    needing = [skill for skill in skills if skill.needs_an_ability]
    plans = []
    for skill in usable:
        # An ability that was named because a tool needs one leaves the other choices as they are.
        own = replace(attempt, ability=None) if needing and skill not in needing else attempt
        plan = skill_plan(own, sheet, skill, _ability(own, sheet, skill), *asked)
        if skill in lacks:
            plan = replace(plan, forced=True).noting(f"{lacks[skill]} The GM overruled that.")
        plans.append(plan.noting(*passed_over))
    return plans


def _ability(attempt: Attempt, sheet: Sheet, skill: Skill) -> str | None:
    if attempt.ability is None:
        if skill.needs_an_ability:
            raise NotAllowedError(
                f"A check with {skill.name} has no usual ability: the task decides among "
                f"{listed(sheet.modifiers)}.",
                Remedy("Name one with {ability}."),
            )
        return usual_ability(sheet, skill)
    named = sheet.rules.abilities.find(attempt.ability).name
    if skill.kind in ("ability", "save") and named not in skill.abilities:
        raise NotAllowedError(
            f"A {skill.name} check cannot use {named}.", Remedy("Leave out {ability}.")
        )
    return named


def tool_lack(sheet: Sheet, skill: Skill) -> str | None:
    """Why the character cannot use a tool, if they cannot."""
    if skill.kind != "tool":
        return None
    if skill.name not in sheet.tools:
        return f"{sheet.name} has no {skill.name}."
    parts = sheet.tools[skill.name]
    return f"Missing from {sheet.name}'s {skill.name}: {listed(parts)}." if parts else None
