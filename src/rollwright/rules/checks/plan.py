"""From what a player asks for to the tree that will be rolled."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from math import floor

from msgspec import Struct
from msgspec.structs import replace

from rollwright.dice.binding import bind
from rollwright.dice.distribution import Distribution
from rollwright.dice.limits import LARGEST_NUMBER, number_too_large, size_of
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.tree import (
    Node,
    Number,
    Sum,
    label_of,
    labelled,
    terms_of,
    unlabelled,
    variables_in,
)
from rollwright.errors import NotAllowedError, RollwrightError, listed
from rollwright.remedies import Remedy
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.effects import Effect, lasting
from rollwright.rules.modifiers import Binder, DieModifiers, Edge, SetAside, merge, vet
from rollwright.rules.rulesets.loading import as_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset, Skill, variable_name
from rollwright.rules.sheets.sheet import Sheet, Training
from rollwright.values.names import listed_names, many

OVERRULE = Remedy("Or overrule it with {force=True}.", gm=True)
RULES_WITHOUT_A_SHEET = "skill-points"


class Plan(Struct, frozen=True, kw_only=True, dict=True):
    """A check that is ready to roll. Its roll and its odds both read `parts`."""

    who: str
    rules: Ruleset
    skill: Skill | None = None
    ability: str | None = None
    """The ability whose modifier counts, if one does."""
    training: Training | None = None
    edge: Edge
    die: Node
    terms: tuple[Node, ...]
    """What is added to the die, each labelled with its source."""
    set_aside: tuple[SetAside, ...]
    effects: tuple[Effect, ...]
    """Those that applied."""
    unaided: "Plan | None" = None
    """The same without the effects that have a number of uses, if any did apply."""
    forced: bool = False
    notes: tuple[str, ...]

    @cached_property
    def parts(self) -> list[tuple[str, Node]]:
        """The die and each term, with its source, in the order that they are rolled."""
        die = f"Check die, with {self.edge}" if self.edge else "Check die"
        added = ((label_of(term) or "Training", unlabelled(term)) for term in self.terms)
        return [(die, self.die), *added]

    @property
    def tree(self) -> Node:
        return Sum(tuple(tree for _, tree in self.parts))

    @cached_property
    def odds(self) -> Distribution:
        try:
            return odds_of_tree(self.tree)
        except RollwrightError as error:
            raise _blamed(error, self.who, self.skill, self.effects) from None

    @property
    def passive(self) -> int | None:
        if self.rules.passive is None:
            return None
        if self.unaided:
            return self.unaided.passive
        swing = {"advantage": 1, "disadvantage": -1, None: 0}[self.edge] * self.rules.passive_swing
        return self.rules.passive + floor(odds_of_tree(Sum(self.terms)).mean) + swing

    def noting(self, *notes: str) -> "Plan":
        return replace(self, notes=(*self.notes, *notes)) if notes else self


def plans_for(attempt: Attempt, *asked: DieModifiers, at_hand: Sequence[str] = ()) -> list[Plan]:
    """One plan for each offered skill that the character is able to use.

    `asked` is what the GM's request adds. Tools `at_hand` can be used without being owned.
    """
    vet(attempt)
    sheet = attempt.who
    if not isinstance(sheet, Sheet):
        return [_bare_plan(attempt, sheet)]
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


def skill_plan(
    attempt: Attempt, sheet: Sheet, skill: Skill, ability: str | None, *asked: DieModifiers
) -> Plan:
    """The plan for one skill with one ability, whatever tools are at hand."""
    rules, training = sheet.rules, sheet.training(skill)
    adds = formula_of(rules, training)
    values = rules.variables(sheet.level, sheet.modifiers)
    labels = {variable_name(name): name for name in sheet.modifiers}
    labels |= {name: table.title or name for name, table in rules.tables.items()}
    values |= {"modifier": sheet.modifiers.get(ability or "", 0), "points": training.points}
    labels["modifier"] = ability or "Modifier"
    labels["points"] = f"Points ({training.point_sources})" if training.shares else "Points"
    binder = partial(bind, values=values, labels=labels)
    try:
        terms = terms_of(binder(adds)) if adds else ()
    except RollwrightError as error:
        raise formula_failure(sheet, skill, error) from None
    counts = adds is not None and "modifier" in variables_in(adds)
    effects = [each for each in attempt.effects if each.applies_to(skill.kind, skill.name, ability)]
    try:
        plan = _plan(sheet.name, rules, binder, terms, training, effects, *asked, attempt)
    except RollwrightError as error:
        raise _blamed(error, sheet.name, skill, effects) from None
    plan = replace(plan, skill=skill, ability=ability if counts else None)
    if attempt.ability and not counts:
        return plan.noting(f"{ability} is not added: this roll takes no ability modifier.")
    return plan


def formula_of(rules: Ruleset, training: Training) -> Node | None:
    """What such training adds to the check die."""
    if training.tier:
        return training.tier.adds
    assert rules.points is not None  # a ruleset without tiers has points
    return rules.points.expertise_adds if training.expertise else rules.points.adds


def training_plan(rules: Ruleset, training: Training, values: Mapping[str, int]) -> Plan:
    """The plan for anyone with this training, whose formula's variables have these values."""
    binder, adds = partial(bind, values=values), formula_of(rules, training)
    return _plan("", rules, binder, terms_of(binder(adds)) if adds else (), training, ())


def formula_failure(sheet: Sheet, skill: Skill, error: RollwrightError) -> NotAllowedError:
    return NotAllowedError(
        f"The formula in {sheet.rules.name} fails for {sheet.name}'s {skill.name}. {error}"
    )


def _blamed(
    error: RollwrightError, who: str, skill: Skill | None, effects: Sequence[Effect]
) -> RollwrightError:
    """In a group, or with an effect that someone else added, nobody could tell whose it is."""
    if skill is None:
        return error
    under = f", under {listed(each.name or 'an effect' for each in effects)}," if effects else ""
    return error.after(f"{who}'s {skill.name}{under} cannot be rolled so.")


def usual_ability(sheet: Sheet, skill: Skill) -> str | None:
    """The character's best among the abilities linked to a skill."""
    return max(skill.abilities, key=sheet.modifiers.__getitem__, default=None)


def rules_for(attempt: Attempt) -> Ruleset:
    if isinstance(attempt.who, Sheet):
        return attempt.who.rules
    return as_ruleset(attempt.rules or RULES_WITHOUT_A_SHEET)


def _bare_plan(attempt: Attempt, bonus: int | str) -> Plan:
    if isinstance(bonus, str):
        raise NotAllowedError("Only a sheet or a whole number can roll. Use load_sheet(path).")
    if attempt.skill or attempt.ability:
        raise NotAllowedError(
            f"A bare bonus such as {bonus:+} is all that is added. Leave out the skill and ability."
        )
    if abs(bonus) > LARGEST_NUMBER:
        raise number_too_large()
    rules = rules_for(attempt)
    binder = partial(bind, values=rules.variables(1, {}))
    terms = (labelled(Number(bonus), "Bonus"),)
    return _plan(f"{bonus:+}", rules, binder, terms, None, attempt.effects, attempt)


def _plan(
    who: str,
    rules: Ruleset,
    binder: Binder,
    terms: tuple[Node, ...],
    training: Training | None,
    effects: Sequence[Effect],
    *others: DieModifiers,
) -> Plan:
    """Add every modifier to the check die and its terms."""
    unnamed = (training.tier, *others) if training and training.tier else others
    sources = [*((each.name, each) for each in effects), *(("", each) for each in unnamed)]
    merged = merge(sources, binder(rules.die), rules.settings.extra_dice, binder)
    plan = Plan(
        who=who,
        rules=rules,
        training=training,
        edge=merged.edge,
        die=merged.die,
        terms=(*terms, *merged.terms),
        set_aside=merged.set_aside,
        effects=tuple(effects),
        notes=merged.notes,
    )
    size_of(plan.tree)
    if len(staying := lasting(effects)) == len(effects):
        return plan
    return replace(plan, unaided=_plan(who, rules, binder, terms, training, staying, *others))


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
    if skill.kind == "ability" and named != skill.name:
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
