"""Contests: one check against another, or against many."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.dice.distribution import comparison
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.sources import Seed, Source, source_for
from rollwright.dice.weights import Work
from rollwright.errors import LimitError, NotAllowedError
from rollwright.results import Logged
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check, CheckOdds, best_plan, odds_of_plan, roll_check
from rollwright.rules.checks.plan import Plan, plans_for
from rollwright.rules.rulesets.shape import Winner
from rollwright.rules.sheets.sheet import Sheet

MOST_OPPONENTS = 200

Side: TypeAlias = Attempt | Sheet | int
"""An attempt, a bare bonus, or a character who uses the same skill as the first side."""


class Chances(Struct, frozen=True):
    """The chance of each way that a contest can end."""

    first: Fraction
    second: Fraction
    stalemate: Fraction


class Matchup(Logged, frozen=True):
    """Who meets whom. One of the two sides is a single roller."""

    firsts: int
    """How many of the checks are the first side's. They come first."""
    ties: Winner
    chances: Chances
    """For the best total of the first side against the best of the second."""
    chances_against: tuple[Chances, ...]
    """For each of `pairs`."""

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Each meeting, as the places of its two checks."""
        rollers = len(self.chances_against) + 1
        return [*product(range(self.firsts), range(self.firsts, rollers))]


class ContestOdds(Matchup, frozen=True):
    """What a contest could give. Nothing has been rolled."""

    checks: tuple[CheckOdds, ...]

    def __repr__(self) -> str:
        return f"<ContestOdds {', '.join(check.who for check in self.checks)}>"


class Contest(Matchup, frozen=True):
    """A contest that has been rolled."""

    checks: tuple[Check, ...]

    def __post_init__(self) -> None:
        meetings = len(self.chances_against)
        if not len(self.checks) - 1 == meetings > 0 or self.firsts not in (1, meetings):
            raise ValueError("the sides of a contest do not match its checks")

    @property
    def totals(self) -> list[int]:
        # With no DC there is no automatic success, so every check has a total.
        return [check.total or 0 for check in self.checks]

    @property
    def outcome(self) -> Winner:
        totals = self.totals
        return _winner(max(totals[: self.firsts]) - max(totals[self.firsts :]), self.ties)

    @property
    def outcomes(self) -> list[Winner]:
        """For each of `pairs`."""
        totals = self.totals
        return [_winner(totals[first] - totals[second], self.ties) for first, second in self.pairs]

    def __repr__(self) -> str:
        return f"<Contest {self.totals}: {self.outcome}>"


@checked
def contest_odds(
    first: Side | Sequence[Side], *opponents: Side, ties: Winner | None = None
) -> ContestOdds:
    """The odds of a contest, unrolled. `first`, `opponents` and `ties` are as for `contest`."""
    firsts = first if isinstance(first, Sequence) else [first]
    if not firsts or not opponents:
        raise NotAllowedError("A contest needs an opponent. Name one, or a bare bonus such as +2.")
    if min(len(firsts), len(opponents)) > 1:
        raise NotAllowedError("Many can face only one opponent. Hold a contest for each opponent.")
    if max(len(firsts), len(opponents)) > MOST_OPPONENTS:
        raise LimitError(f"One can face at most {MOST_OPPONENTS} opponents. Split them up.")
    choices = [*map(plans_for, _attempts([*firsts, *opponents]))]
    judge = _Judge(ties or choices[0][0].rules.settings.ties)
    ours, theirs = judge.choose(choices[: len(firsts)], choices[len(firsts) :])
    each = tuple(judge.chances([own], [other]) for own, other in product(ours, theirs))
    overall = each[0] if len(each) == 1 else judge.chances(ours, theirs)
    return ContestOdds(len(ours), judge.ties, overall, each, (*map(odds_of_plan, ours + theirs),))


@checked
def contest(
    first: Side | Sequence[Side],
    *opponents: Side,
    ties: Winner | None = None,
    seed: Seed | None = None,
    faces: Iterable[int] | None = None,
) -> Contest:
    """Roll a contest. Everyone rolls once, however many they face.

    first: An `Attempt` or a bare bonus. A list sets many against one.
    opponents: The same, or a sheet, which uses the first side's skill.
    ties: Who takes a tie, if not as the first side's rules say.
    seed: Makes the roll repeatable.
    faces: Dice rolled by hand, one side after another.
    """
    source = source_for(seed, faces)
    result = roll_contest(contest_odds(first, *opponents, ties=ties), source)
    source.finish()
    return result


def roll_contest(odds: ContestOdds, source: Source) -> Contest:
    """Roll a planned contest. The caller finishes the source."""
    checks = tuple(roll_check(each, source) for each in odds.checks)
    return Contest(odds.firsts, odds.ties, odds.chances, odds.chances_against, checks)


class _Judge:
    """Works out one contest's chances, all within one allowance of work."""

    def __init__(self, ties: Winner) -> None:
        self.ties = ties
        self._work = Work.current()
        self._odds_of = cache(lambda tree: odds_of_tree(tree, self._work))

    def chances(self, firsts: Sequence[Plan], seconds: Sequence[Plan]) -> Chances:
        ours, theirs = ([self._odds_of(plan.tree) for plan in side] for side in (firsts, seconds))
        shares = dict.fromkeys(get_args(Winner), Fraction(0))
        for lead, share in zip((1, 0, -1), comparison(ours, theirs, self._work), strict=True):
            shares[_winner(lead, self.ties)] += share
        return Chances(**shares)

    def choose(
        self, firsts: list[list[Plan]], seconds: list[list[Plan]]
    ) -> tuple[list[Plan], list[Plan]]:
        """The first side chooses against the second's strongest skills, and the second answers."""
        strongest = [
            max(plans, key=lambda plan: self._odds_of(plan.tree).mean) for plans in seconds
        ]
        ours = [
            best_plan(each, lambda plan: self.chances([plan], strongest).first) for each in firsts
        ]
        theirs = [
            best_plan(each, lambda plan: self.chances(ours, [plan]).second) for each in seconds
        ]
        return ours, theirs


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


def _winner(lead: int, ties: Winner) -> Winner:
    if lead == 0:
        return ties
    return "first" if lead > 0 else "second"
