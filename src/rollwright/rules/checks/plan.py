"""From what a player asks for to the tree that will be rolled."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import floor

from msgspec import Struct
from msgspec.structs import replace

from rollwright.dice.binding import bind
from rollwright.dice.distribution import Distribution
from rollwright.dice.formulas import value_of
from rollwright.dice.limits import LARGEST_NUMBER, has_light_odds, number_too_large, size_of
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.parser import parse
from rollwright.dice.printer import notation
from rollwright.dice.rolling import Roll, rolling
from rollwright.dice.sources import Source
from rollwright.dice.tree import (
    Node,
    Number,
    Sum,
    has_dice,
    label_of,
    labelled,
    terms_of,
    unlabelled,
    variables_in,
)
from rollwright.errors import NotAllowedError, RollwrightError, listed
from rollwright.remedies import Remedy
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.terms import Term, term_roller
from rollwright.rules.effects import Effect, lasting
from rollwright.rules.judging.falls import Falls, unrolled
from rollwright.rules.memo import memo_of
from rollwright.rules.modifiers import Binder, DieModifiers, Edge, SetAside, merge, with_rerolls
from rollwright.rules.rulesets.loading import as_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset, Skill
from rollwright.rules.sheets.sheet import Sheet, Training
from rollwright.values.names import one_line, variable_name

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
    cancelled: bool
    die: Node
    die_source: str
    terms: tuple[Node, ...]
    """What is added to the die, each labelled with its source."""
    rating: int | None = None
    """How good the roller is, in a game whose dice or outcomes depend on that."""
    rating_terms: tuple[Node, ...] = ()
    """What makes up the rating, unless that is among the terms."""
    set_aside: tuple[SetAside, ...]
    effects: tuple[Effect, ...]
    """Those that applied."""
    features: tuple[Effect, ...]
    """Likewise, from the sheet."""
    helper: str | None = None
    is_passive: bool = False
    unaided: "Plan | None" = None
    """The same without the effects that have a number of uses, if any did apply."""
    forced: bool = False
    notes: tuple[str, ...]

    @cached_property
    def parts(self) -> list[tuple[str, Node]]:
        """The die and each term, with its source, in the order that they are rolled."""
        return [(self.die_source, self.die), *map(sourced, self.terms)]

    @cached_property
    def tree(self) -> Node:
        return Sum(tuple([tree for _, tree in self.parts]))

    @cached_property
    def expression(self) -> str:
        return notation(self.tree)

    @cached_property
    def rollers(self) -> tuple[Callable[[Source], Roll], list[Callable[[Source], Term]]]:
        """For the die, and for each term."""
        return rolling(self.die), [term_roller(*each) for each in self.parts[1:]]

    @cached_property
    def is_light(self) -> bool:
        """Whether it is cheap to keep, along with its odds."""
        return has_light_odds(self.tree)

    @cached_property
    def falls(self) -> Falls:
        counts, added = self.rules.scale.counts, tuple(tree for _, tree in self.parts[1:])
        return Falls(self.die, added, counts, unrolled(counts) if self.is_passive else None)

    @cached_property
    def odds(self) -> Distribution:
        try:
            return self.falls.odds
        except RollwrightError as error:
            raise self.blamed(error) from None

    @property
    def strength(self) -> tuple[Fraction, int]:
        """Of two plans with no chance to go by, the one with more of this is the better."""
        return self.odds.mean * (-1 if self.rules.scale.rolls_under else 1), self.rating or 0

    def blamed(self, error: RollwrightError) -> RollwrightError:
        return _blamed(error, self.who, self.skill, self.features + self.effects)

    @property
    def passive(self) -> int | None:
        if self.rules.passive is None:
            return None
        if self.is_passive:
            return self.odds.min
        if self.unaided:
            return self.unaided.passive
        swing = {"advantage": 1, "disadvantage": -1, None: 0}[self.edge] * self.rules.passive_swing
        swing *= not self.rules.check.edge_terms(self.edge)  # that is among the terms already
        own = sum(each.passive for each in (*self.features, *self.effects))
        return self.rules.passive + floor(odds_of_tree(Sum(self.terms)).mean) + swing + own

    def as_passive(self) -> "Plan":
        """Its passive score stands as its total, and no effect loses a use."""
        if (score := self.passive) is None:
            raise NotAllowedError(
                f"{self.rules.name} has no passive scores.", Remedy("Leave out {passive}.")
            )
        return replace(
            self,
            die=Number(score),
            die_source="Passive score",
            terms=(),
            set_aside=(),
            effects=tuple(lasting(self.effects)),
            is_passive=True,
        )

    def noting(self, *notes: str) -> "Plan":
        return replace(self, notes=(*self.notes, *notes)) if notes else self


def sourced(term: Node) -> tuple[str, Node]:
    return label_of(term) or "Training", unlabelled(term)


def skill_plan(
    attempt: Attempt, sheet: Sheet, skill: Skill, ability: str | None, *asked: DieModifiers
) -> Plan:
    """The plan for one skill with one ability, whatever tools are at hand."""
    rules, training = sheet.rules, sheet.training(skill)
    adds = formula_of(rules, training)

    def bound() -> tuple[Binder, tuple[Node, ...]]:
        binder = variables_of(sheet, skill, ability)
        return binder, terms_of(binder(adds)) if adds else ()

    try:
        binder, terms = memo_of(sheet).recall((skill.name, ability), bound)
    except RollwrightError as error:
        raise formula_failure(sheet, skill, error) from None
    counts = any("modifier" in variables_in(each) for each in (adds, rules.check.die) if each)
    features, effects = (
        [each for each in joining(held, sheet, skill, ability) if not each.optional]
        for held in (sheet.features, attempt.effects)
    )
    try:
        terms += _top_up(adds, binder.values, [*features, *effects])
        roller = _Roller(sheet.name, rules, binder, terms, training, features)
        plan = _plan(roller, effects, attempt.helper, *asked, attempt)
    except RollwrightError as error:
        raise _blamed(error, sheet.name, skill, [*features, *effects]) from None
    plan = replace(plan, skill=skill, ability=ability if counts else None)
    if attempt.ability and not counts:
        return plan.noting(f"{ability} is not added: this roll takes no ability modifier.")
    return plan


def variables_of(sheet: Sheet, skill: Skill, ability: str | None) -> Binder:
    """What formulas can use in this roll, with their labels."""
    rules, training = sheet.rules, sheet.training(skill)
    values = rules.variables(sheet.level, sheet.modifiers)
    labels = {variable_name(name): name for name in sheet.modifiers}
    labels |= {name: table.title or name for name, table in rules.tables.items()}
    values |= {"modifier": sheet.modifiers.get(ability or "", 0), "points": training.points}
    labels["modifier"] = ability or "Modifier"
    labels["points"] = f"Points ({training.point_sources})" if training.shares else "Points"
    binder = _rated(Binder(values, labels), rules, formula_of(rules, training))
    if sheet.is_stat_block and rules.check.has_rating:  # its final bonus is all of the rating
        return replace(binder, values={**binder.values, "rating": values["modifier"]})
    return binder


def _rated(binder: Binder, rules: Ruleset, adds: Node | None) -> Binder:
    """With the rating that the variables alone give, if the game has ratings."""
    if not rules.check.has_rating:
        return binder
    rating = _mean(adds, binder.values) if adds else 0
    return replace(binder, values={**binder.values, "rating": rating})


def joining(
    held: Sequence[Effect], sheet: Sheet, skill: Skill, ability: str | None
) -> list[Effect]:
    """Those that are for this roll, the optional ones included."""
    fitting = [each for each in held if each.applies_to(skill.kind, skill.name, ability)]
    trained = bool(fitting) and sheet.training(skill).is_trained(sheet.rules)
    return [each for each in fitting if each.does_something and each.suits(trained)]


def _top_up(
    adds: Node | None, values: Mapping[str, int], effects: Sequence[Effect]
) -> tuple[Node, ...]:
    """What brings the training's own part of a check up to the largest `top_up`."""
    wanted = [(_mean(parse(e.top_up)[0], values), e.name) for e in effects if e.top_up]
    if not wanted:
        return ()
    least, name = max(wanted)
    lacking = least - (_mean(adds, {**values, "modifier": 0}) if adds else 0)
    return (labelled(Number(lacking), name),) if lacking > 0 else ()


def _mean(formula: Node, values: Mapping[str, int]) -> int:
    return _fixed(bind(formula, values))


def _fixed(tree: Node) -> int:
    return floor(odds_of_tree(tree).mean) if has_dice(tree) else value_of(tree)


def formula_of(rules: Ruleset, training: Training) -> Node | None:
    """What such training adds to the check die."""
    if training.tier:
        return training.tier.adds
    assert rules.points is not None  # a ruleset without tiers has points
    return rules.points.expertise_adds if training.expertise else rules.points.adds


def training_plan(
    rules: Ruleset,
    training: Training,
    values: Mapping[str, int],
    features: Sequence[Effect],
    *others: DieModifiers,
) -> Plan:
    """The plan for anyone with this training, whose formula's variables have these values."""
    adds = formula_of(rules, training)
    binder = _rated(Binder(values), rules, adds)
    own = [each for each in features if each.suits(training.is_trained(rules))]
    terms = (*(terms_of(binder(adds)) if adds else ()), *_top_up(adds, values, own))
    return _plan(_Roller("", rules, binder, terms, training, own), (), None, *others)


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


def bare_plan(attempt: Attempt, bonus: int | str) -> Plan:
    if isinstance(bonus, str):
        raise NotAllowedError("Only a sheet or a whole number can roll. Use load_sheet(path).")
    if attempt.skill or attempt.ability:
        raise NotAllowedError(
            f"A bare bonus such as {bonus:+} is all that is added. Leave out the skill and ability."
        )
    if abs(bonus) > LARGEST_NUMBER:
        raise number_too_large()
    rules = rules_for(attempt)
    binder = rules.bare_binder
    terms = (labelled(Number(bonus), "Bonus"),)
    effects = [each for each in attempt.effects if not each.optional]
    return _plan(_Roller(f"{bonus:+}", rules, binder, terms), effects, attempt.helper, attempt)


class _Roller(Struct, frozen=True):
    """What someone brings to a roll, before any effect."""

    who: str
    rules: Ruleset
    binder: Binder
    terms: tuple[Node, ...]
    training: Training | None = None
    features: Sequence[Effect] = ()


def _plan(
    roller: _Roller, effects: Sequence[Effect], helper: str | None = None, *others: DieModifiers
) -> Plan:
    """Add every modifier to the check die and its terms."""
    rules, tier = roller.rules, roller.training.tier if roller.training else None
    unnamed = [*([tier] if tier else []), DieModifiers(advantage=bool(helper)), *others]
    named = ((each.name, each) for each in (*roller.features, *effects))
    sources = [*named, *(("", each) for each in unnamed)]
    merged, check = merge(sources, rules.settings.extra_dice, roller.binder), rules.check
    check.refuse_harmful_dice(merged.terms)
    own = (*roller.terms, *check.edge_terms(merged.edge))
    rated, added = ((), own) if check.adds_rating else (own, ())
    if check.plus_changes_rating:
        rated += merged.terms
    else:
        added += merged.terms
    rating = None
    if check.has_rating:
        rating = _fixed(Sum(own)) if check.adds_rating else rating_from(rated, rules)
    die = check.die_for(roller.binder, rating, merged.edge)
    idle = [f"These rules have no check die for {merged.edge} to change."] * bool(
        merged.edge and not has_dice(die)
    )
    edges = (
        f"{each.name} gives {'advantage' if each.advantage else 'disadvantage'}."
        for each in roller.features
        if each.advantage != each.disadvantage
    )
    plan = Plan(
        who=roller.who,
        rules=rules,
        training=roller.training,
        edge=merged.edge,
        cancelled=merged.cancelled,
        die=with_rerolls(die, merged.reroll, merged.floor),
        die_source=merged.die_source,
        terms=added,
        rating=rating,
        rating_terms=rated,
        set_aside=merged.set_aside,
        effects=tuple(effects),
        features=tuple(roller.features),
        helper=helper and one_line(helper, "A helper's name"),
        notes=(*edges, *merged.notes, *idle),
    )
    size_of(plan.tree)
    if len(staying := lasting(effects)) == len(effects):
        return plan
    return replace(plan, unaided=_plan(roller, staying, helper, *others))


def rating_from(terms: Sequence[Node], rules: Ruleset) -> int:
    for source, tree in map(sourced, filter(has_dice, terms)):
        raise NotAllowedError(
            f"In {rules.name}, what is added changes the rating, so it must be a plain number. "
            f"{source} is {notation(tree)}.",
            Remedy("Give a number with {plus}."),
        )
    return value_of(Sum((*terms,)))
