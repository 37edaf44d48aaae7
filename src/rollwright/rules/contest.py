"""Contests: one side's check against one or more others'."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import replace

from rollwright.dice.odds import odds_of_tree
from rollwright.dice.sources import Seed, Source, source_for
from rollwright.dice.tree import Extreme, Sum, negated
from rollwright.errors import LimitError, NotAllowedError, listed
from rollwright.rules.check import Check, CheckOdds, best_plan, roll_check
from rollwright.rules.plan import Attempt, Plan, plans_for
from rollwright.rules.ruleset_file import Ties
from rollwright.rules.sheet import Sheet

MOST_OPPONENTS = 200

Side: TypeAlias = Attempt | Sheet | int
"""An attempt, a bare bonus, or a character who uses the same skill as the first side."""
Winner: TypeAlias = Literal["first", "second", "stalemate"]


class Chances(Struct, frozen=True):
    first: Fraction
    second: Fraction
    stalemate: Fraction


class ContestOdds(Struct, frozen=True):
    """What a contest could give. Against many, the first side wins by beating them all."""

    plans: tuple[Plan, ...]
    """The first side's, then each opponent's."""
    ties: Ties
    chances: Chances
    chances_against: tuple[Chances, ...]
    """The first side's chances against each opponent alone."""

    def __repr__(self) -> str:
        return f"<ContestOdds {' vs '.join(plan.who for plan in self.plans)}>"


class Contest(ContestOdds, frozen=True):
    """A contest that has been rolled."""

    checks: tuple[Check, ...]

    @property
    def totals(self) -> list[int]:
        # With no DC there is no automatic success, so every check has a total.
        return [check.total or 0 for check in self.checks]

    @property
    def outcome(self) -> Winner:
        first, *others = self.totals
        return _winner(first - max(others), self.ties)

    @property
    def outcomes(self) -> list[Winner]:
        """The outcome against each opponent."""
        first, *others = self.totals
        return [_winner(first - other, self.ties) for other in others]

    def __repr__(self) -> str:
        return f"<Contest {' vs '.join(map(str, self.totals))}: {self.outcome}>"


def contest_odds(first: Side, *opponents: Side, ties: Ties | None = None) -> ContestOdds:
    """The odds of a contest, without rolling it. `ties` overrules the first side's rules."""
    if not opponents:
        raise NotAllowedError("A contest needs an opponent. Name one, or a bare bonus such as +2.")
    if len(opponents) > MOST_OPPONENTS:
        raise LimitError(f"One side can face at most {MOST_OPPONENTS} opponents. Split them up.")
    if ties not in (None, *get_args(Ties)):
        raise NotAllowedError(f"{ties!r} is no tie policy. Use {listed(get_args(Ties), 'or')}.")
    own, *others = map(plans_for, _attempts([first, *opponents]))
    policy = ties or own[0].rules.settings.ties
    # The first side chooses against each opponent's strongest skill, and then each answers that.
    strongest = [best_plan(plans, lambda _: 0) for plans in others]
    chosen = best_plan(own, lambda plan: _chances(plan, strongest, policy).first)
    answers = [
        best_plan(plans, lambda plan: _chances(chosen, [plan], policy).second) for plans in others
    ]
    each = tuple(_chances(chosen, [answer], policy) for answer in answers)
    overall = each[0] if len(each) == 1 else _chances(chosen, answers, policy)
    return ContestOdds((chosen, *answers), policy, overall, each)


def contest(
    first: Side,
    *opponents: Side,
    ties: Ties | None = None,
    seed: Seed | None = None,
    faces: Iterable[int] | None = None,
) -> Contest:
    """Roll a contest. The first side rolls once, however many it faces."""
    source = source_for(seed, faces)
    result = roll_contest(contest_odds(first, *opponents, ties=ties), source)
    source.finish()
    return result


def roll_contest(odds: ContestOdds, source: Source) -> Contest:
    """Roll a planned contest. The caller finishes the source."""
    checks = tuple(roll_check(CheckOdds(plan, None), source) for plan in odds.plans)
    return Contest(odds.plans, odds.ties, odds.chances, odds.chances_against, checks)


def _attempts(sides: Sequence[Side]) -> list[Attempt]:
    """Fill in what a side leaves out: a character's skill, and a bare bonus's rules."""
    attempts = [side if isinstance(side, Attempt) else Attempt(side) for side in sides]
    rules = next((each.who.rules for each in attempts if isinstance(each.who, Sheet)), None)
    return [
        replace(each, skill=each.skill or attempts[0].skill)
        if isinstance(each.who, Sheet)
        else replace(each, rules=each.rules or rules)
        for each in attempts
    ]


def _chances(first: Plan, opponents: Sequence[Plan], ties: Ties) -> Chances:
    best_opponent = Extreme("max", tuple(plan.tree for plan in opponents))
    lead = odds_of_tree(Sum((first.tree, negated(best_opponent))))
    shares = dict.fromkeys(get_args(Winner), Fraction(0))
    for margin, share in ((1, lead.at_least(1)), (0, lead.chance(0)), (-1, lead.at_most(-1))):
        shares[_winner(margin, ties)] += share
    return Chances(**shares)


def _winner(lead: int, ties: Ties) -> Winner:
    if lead == 0:
        return ties
    return "first" if lead > 0 else "second"
