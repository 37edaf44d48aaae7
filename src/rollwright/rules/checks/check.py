"""Checks: their odds before the roll, and their working after it."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from operator import attrgetter
from typing import Any, Unpack

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.dice.distribution import Distribution
from rollwright.dice.formulas import value_of
from rollwright.dice.sources import Seed, Source, source_for
from rollwright.dice.throws import Die
from rollwright.dice.tree import Node
from rollwright.errors import RollwrightError, listed
from rollwright.results import Logged
from rollwright.rules.checks.attempt import Attempt, Options
from rollwright.rules.checks.choices import plans_for
from rollwright.rules.checks.plan import Plan, sourced
from rollwright.rules.checks.terms import Term
from rollwright.rules.judging.falls import Falls, Shown, shown_by
from rollwright.rules.judging.scale import TWO_DEGREES
from rollwright.rules.judging.standings import Standing, standing_of
from rollwright.rules.judging.target import DegreeChance, Target, two_degrees
from rollwright.rules.memo import memo_of
from rollwright.rules.modifiers import DieModifiers, Edge, SetAside
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import Texts, slug


class RatingTerm(Struct, frozen=True):
    """One part of a rating."""

    source: str
    value: int


def rating_terms(terms: Iterable[Node]) -> tuple[RatingTerm, ...]:
    return tuple([RatingTerm(sourced(each)[0], value_of(each)) for each in terms])


class CheckFacts(Logged, frozen=True, kw_only=True, omit_defaults=True):
    """What is known about a check before its dice fall. Plain data, so that it can be stored."""

    who: str
    rules: str
    expression: str
    """The whole check in dice notation."""
    skill_name: str | None = None
    ability: str | None = None
    tier: str | None = None
    edge: Edge = None
    cancelled: bool = False
    """Whether it had both advantage and disadvantage, so that more of either changes nothing."""
    set_aside: tuple[SetAside, ...] = ()
    effects: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    helper: str | None = None
    is_passive: bool = False
    notes: tuple[str, ...] = ()
    forced: bool = False
    dc: int | None = None
    dc_name: str | None = None
    automatic: bool = False
    """Whether the DC is so low that the rules ask for no roll."""
    chance: Fraction | None = None
    """The chance of success, if there is a DC or the game needs none."""
    named_degrees: tuple[DegreeChance, ...] = ()
    """From the best to the worst, if the rules name their outcomes."""
    rating: int | None = None
    """How good the roller is, in a game whose dice or outcomes depend on that."""
    rating_terms: tuple[RatingTerm, ...] = ()
    """What makes up the rating, unless that is added to the total."""
    rolls_under: bool = False
    by_margin: bool = False
    """Whether a contest goes by how far the total is under the rating."""

    @property
    def degrees(self) -> dict[str, Fraction]:
        """The chance of each outcome, from the best. It is empty if there is no `chance`."""
        if self.chance is None:
            return {}
        return {each.name: each.chance for each in self.named_degrees or two_degrees(self.chance)}

    @property
    def skill(self) -> str | None:
        """What is rolled, as `sleight-of-hand`. None for a bare bonus."""
        return self.skill_name and slug(self.skill_name)


class CheckOdds(CheckFacts, frozen=True, kw_only=True):
    """What a check could give. Nothing has been rolled."""

    plan: Plan
    target: Target | None = None
    hidden_dc: bool = False
    """Then nothing but the verdict may depend on the DC."""

    @property
    def distribution(self) -> Distribution:
        return self.plan.odds

    @property
    def mean(self) -> Fraction:
        return self.plan.odds.mean

    def __repr__(self) -> str:
        return f"<CheckOdds {self.who}: {self.expression}>"


class Check(CheckFacts, frozen=True, kw_only=True):
    """A check that has been made."""

    terms: tuple[Term, ...] = ()
    """The check die, then what was added. Empty after an automatic success at an open DC,
    and in what players see of a blind roll."""
    success: bool | None = None
    """None if it needed a DC, and had none."""
    by_hand: bool = False
    named_degree: str | None = None
    """Its outcome, if the rules name theirs."""
    shifts: tuple[str, ...] = ()
    """What moved that outcome up or down."""
    spare_dice: tuple[Die, ...] = ()
    """Dice of the pool that an amendment took away."""

    @property
    def degree(self) -> str | None:
        """The name of its outcome. None if `success` is."""
        return degree_name(self.named_degree, self.success)

    @property
    def standing(self) -> Standing:
        """In a contest, the greater wins."""
        names = [each.name for each in self.named_degrees]
        place = names.index(self.named_degree) if self.named_degree in names else 0
        mark = self.rating if self.by_margin else None
        return standing_of(place, self.total or 0, self.rolls_under, mark)

    @property
    def total(self) -> int | None:
        """None after an automatic success."""
        return sum([term.value for term in self.terms]) if self.terms else None

    @property
    def natural(self) -> int | None:
        """What the check die showed; with advantage or disadvantage, the die that was kept."""
        return self.terms[0].value if self.terms and not self.is_passive else None

    @property
    def margin(self) -> int | None:
        """The total minus the DC. In a game that rolls under, the rating minus the total."""
        total, mark = self.total, self.rating if self.rolls_under else self.dc
        if total is None or mark is None:
            return None
        return mark - total if self.rolls_under else total - mark

    def __repr__(self) -> str:
        return f"<Check {self.who}: {self.expression} = {self.total}>"


_read_facts = attrgetter(*CheckFacts.__struct_fields__)


@checked
def check_odds(
    who: Sheet | int,
    skill: Texts | None = None,
    *,
    dc: int | str | None = None,
    passive: bool = False,
    **options: Unpack[Options],
) -> CheckOdds:
    """A check's odds, unrolled. `who`, `skill`, `dc`, `passive` and `options`: see `check`."""
    return odds_of_attempt(Attempt(who, skill, passive=passive, **options), dc)


@checked
def check(
    who: Sheet | int,
    skill: Texts | None = None,
    *,
    dc: int | str | None = None,
    passive: bool = False,
    seed: Seed | None = None,
    faces: Iterable[int] | None = None,
    **options: Unpack[Options],
) -> Check:
    """Roll a check, and give its working, its verdict and the chance that it had.

    who: A sheet, or a bare bonus with no skill.
    skill: A name or the start of one. Of several, the best is rolled.
    dc: A number, or a name such as "difficult". In a game with DCs, a verdict needs one.
    passive: Takes the passive score, and rolls nothing.
    seed: Makes the roll repeatable.
    faces: Dice rolled by hand, the check die first.
    options: The other keywords of `Attempt`, such as `advantage`.
    """
    source = source_for(seed, faces)
    result = roll_check(
        odds_of_attempt(Attempt(who, skill, passive=passive, **options), dc), source
    )
    source.finish()
    return result


def odds_of_attempt(
    attempt: Attempt, dc: int | str | None, hide_dc: bool = False, *asked: DieModifiers
) -> CheckOdds:
    plans = plans_for(attempt, *asked)
    number = None if dc is None else plans[0].rules.dc(dc)
    if number is None or not hide_dc:
        best = best_plan(plans, lambda plan: odds_of_plan(plan, number).chance or 0)
        return odds_of_plan(best, number)
    best = best_plan(plans, lambda _: 0)
    best.odds  # noqa: B018 - if they are refused, it must be at every DC alike
    if best.rules.scale.is_named:
        best.rules.scale.cases(best.falls)
    return replace(odds_of_plan(best, number), hidden_dc=True)


def odds_of_plan(plan: Plan, dc: int | None = None) -> CheckOdds:
    return CheckOdds(plan=plan, **memo_of(plan).recall(dc, lambda: _facts_at(plan, dc)))


def _facts_at(plan: Plan, dc: int | None) -> dict[str, Any]:
    tier = plan.training.tier if plan.training else None
    judged: dict[str, Any] = {}
    if target := plan.rules.target(dc, plan.rating):
        try:
            judged = {"target": target, **chances_at(target, plan.rules, plan.falls)}
        except RollwrightError as error:
            raise plan.blamed(error) from None
    return judged | {
        "who": plan.who,
        "rules": plan.rules.name,
        "expression": plan.expression,
        "skill_name": plan.skill.name if plan.skill else None,
        "ability": plan.ability,
        "tier": tier.name if tier else None,
        "edge": plan.edge,
        "cancelled": plan.cancelled,
        "set_aside": plan.set_aside,
        "effects": tuple(each.name for each in plan.effects),
        "features": tuple(each.name for each in plan.features),
        "helper": plan.helper,
        "is_passive": plan.is_passive,
        "notes": plan.notes,
        "forced": plan.forced,
        "rating": plan.rating,
        "rating_terms": rating_terms(plan.rating_terms),
        "rolls_under": plan.rules.scale.rolls_under,
        "by_margin": plan.rules.scale.by_margin,
    }


def chances_at(target: Target, rules: Ruleset, falls: Falls) -> dict[str, Any]:
    """The fields of a check that its target decides before the roll."""
    chance, named = target.chances(falls)
    return {
        "dc": target.dc,
        "dc_name": None if target.dc is None else rules.dc_name(target.dc),
        "automatic": target.automatic,
        "chance": chance,
        "named_degrees": named,
    }


def verdict_on(target: Target, total: int, shown: Callable[[], Shown]) -> dict[str, Any]:
    """Those that it decides afterwards."""
    if not target.scale.is_named:
        return {"success": target.passes(total), "named_degree": None, "shifts": ()}
    fallen = shown()
    degree = target.scale.degrees[target.place(total, fallen)]
    shifts = target.shifts(total, fallen)
    return {"success": degree.success, "named_degree": degree.name, "shifts": shifts}


def roll_check(odds: CheckOdds, source: Source) -> Check:
    """Roll a planned check. The caller finishes the source."""
    facts = dict(zip(CheckFacts.__struct_fields__, _read_facts(odds), strict=True))
    if odds.automatic and not odds.hidden_dc:  # skipping the dice would show that the DC is low
        certain = (each.name for each in odds.named_degrees if each.chance)
        return Check(**facts, success=True, named_degree=next(certain, None))
    plan = odds.plan
    roll_die, others = plan.rollers
    die = roll_die(source)
    terms = (Term.of(plan.die_source, die), *[roll(source) for roll in others])
    if odds.target:
        facts |= verdict_on(
            odds.target,
            sum([term.value for term in terms]),
            lambda: plan.falls.shown or shown_by(die.total, die.first_faces, plan.falls.counts),
        )
    return Check(**facts, terms=terms, by_hand=source.by_hand and not odds.is_passive)


def degree_name(named: str | None, success: bool | None) -> str | None:
    return None if success is None else named or TWO_DEGREES[not success].name


def best_plan(plans: list[Plan], chance: Callable[[Plan], Fraction | int]) -> Plan:
    """The plan with the best chance; of equals the stronger, and then the first offered."""
    if len(plans) == 1:
        return plans[0]
    best = max(plans, key=lambda plan: (chance(plan), plan.strength))
    return best.noting(f"The best of {listed(plan.skill.name for plan in plans if plan.skill)}.")
