"""Checks: their odds before the roll, and their working after it."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.dice.distribution import Distribution
from rollwright.dice.printer import notation
from rollwright.dice.rolling import Roll, roll_tree
from rollwright.dice.sources import Seed, Source, source_for
from rollwright.dice.throws import Die
from rollwright.dice.tree import Node
from rollwright.errors import listed
from rollwright.results import Logged
from rollwright.rules.checks.attempt import Attempt, Options
from rollwright.rules.checks.choices import plans_for
from rollwright.rules.checks.plan import Plan
from rollwright.rules.judging import Target
from rollwright.rules.modifiers import DieModifiers, Edge, SetAside
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import Texts, slug


class Term(Struct, frozen=True, omit_defaults=True):
    """One part of a check's total."""

    source: str
    expression: str
    value: int
    working: str
    dice: tuple[Die, ...] = ()

    @classmethod
    def of(cls, source: str, roll: Roll) -> "Term":
        """A `roll` as a term, with its `source`."""
        return cls(source, roll.expression, roll.total, roll.working, roll.dice)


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
    """The chance of success, if there is a DC."""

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
    """None if there was no DC."""
    by_hand: bool = False

    @property
    def total(self) -> int | None:
        """None after an automatic success."""
        return sum(term.value for term in self.terms) if self.terms else None

    @property
    def natural(self) -> int | None:
        """What the check die showed; with advantage or disadvantage, the die that was kept."""
        return self.terms[0].value if self.terms and not self.is_passive else None

    @property
    def margin(self) -> int | None:
        """The total minus the DC."""
        total = self.total
        return None if total is None or self.dc is None else total - self.dc

    def __repr__(self) -> str:
        return f"<Check {self.who}: {self.expression} = {self.total}>"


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
    dc: A number, or a name such as "difficult". Without one there is no verdict.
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
    return replace(odds_of_plan(best, number), hidden_dc=True)


def odds_of_plan(plan: Plan, dc: int | None = None) -> CheckOdds:
    tier = plan.training.tier if plan.training else None
    odds = CheckOdds(
        plan=plan,
        who=plan.who,
        rules=plan.rules.name,
        expression=notation(plan.tree),
        skill_name=plan.skill.name if plan.skill else None,
        ability=plan.ability,
        tier=tier.name if tier else None,
        edge=plan.edge,
        cancelled=plan.cancelled,
        set_aside=plan.set_aside,
        effects=tuple(each.name for each in plan.effects),
        features=tuple(each.name for each in plan.features),
        helper=plan.helper,
        is_passive=plan.is_passive,
        notes=plan.notes,
        forced=plan.forced,
    )
    if dc is None:
        return odds
    target, name = plan.rules.target(dc), plan.rules.dc_name(dc)
    chance = Fraction(1) if target.automatic else target.chance(plan.odds)  # spares the odds
    return replace(
        odds, target=target, dc=dc, dc_name=name, automatic=target.automatic, chance=chance
    )


def roll_check(odds: CheckOdds, source: Source) -> Check:
    """Roll a planned check. The caller finishes the source."""
    facts = {name: getattr(odds, name) for name in CheckFacts.__struct_fields__}
    if odds.automatic and not odds.hidden_dc:  # skipping the dice would show that the DC is low
        return Check(**facts, success=True)
    terms = tuple(roll_term(name, tree, source) for name, tree in odds.plan.parts)
    total = sum(term.value for term in terms)
    success = odds.target.passes(total) if odds.target else None
    return Check(
        **facts, terms=terms, success=success, by_hand=source.by_hand and not odds.is_passive
    )


def roll_term(name: str, tree: Node, source: Source) -> Term:
    return Term.of(name, roll_tree(tree, source))


def best_plan(plans: list[Plan], chance: Callable[[Plan], Fraction | int]) -> Plan:
    """The plan with the best chance; of equals the higher mean, and then the first offered."""
    if len(plans) == 1:
        return plans[0]
    best = max(plans, key=lambda plan: (chance(plan), plan.odds.mean))
    return best.noting(f"The best of {listed(plan.skill.name for plan in plans if plan.skill)}.")
