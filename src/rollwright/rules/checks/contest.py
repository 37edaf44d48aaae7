"""Contests: one check against another, or many against many."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product, starmap
from typing import TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.dice.distribution import comparison
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.parser import parse
from rollwright.dice.sources import Seed, Source, source_for
from rollwright.dice.tree import Node
from rollwright.dice.weights import Work
from rollwright.errors import LimitError, NotAllowedError
from rollwright.results import Logged
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check, CheckOdds, best_plan, odds_of_plan, roll_check
from rollwright.rules.checks.choices import plans_for
from rollwright.rules.checks.crowds import each_time
from rollwright.rules.checks.plan import Plan
from rollwright.rules.rulesets.shape import Winner
from rollwright.rules.sheets.sheet import Sheet

MOST_OPPONENTS = 200
MOST_PAIRS = 2_500

Side: TypeAlias = Attempt | Sheet | int
"""An attempt, a bare bonus, or a character who uses the same skill as the first side."""


class Chances(Struct, frozen=True):
    """The chance of each way that a contest can end."""

    first: Fraction
    second: Fraction
    stalemate: Fraction


class Matchup(Logged, frozen=True):
    """Who meets whom. Each of one side meets each of the other."""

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
        rollers = self.firsts + len(self.chances_against) // self.firsts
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
        if self.firsts < 1 or not self.firsts * (len(self.checks) - self.firsts) == meetings > 0:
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

    def total_to_win(self, place: int) -> int:
        """What the roller at this `place` in `checks` needs to beat all who oppose them."""
        is_first = place < self.firsts
        best = max(self.totals[self.firsts :] if is_first else self.totals[: self.firsts])
        return best + (self.ties != ("first" if is_first else "second"))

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
    attempts = _attempts([*firsts, *opponents])
    sides = attempts[: len(firsts)], attempts[len(firsts) :]
    ours, theirs = (sum(each.times for each in side) for side in sides)
    if max(ours, theirs) > MOST_OPPONENTS or ours * theirs > MOST_PAIRS:
        raise LimitError(
            f"One can face at most {MOST_OPPONENTS} opponents, and a contest has at most "
            f"{MOST_PAIRS:,} pairs. Split them up."
        )
    choices = [[*each_time(side, plans_for)] for side in sides]
    judge = _Judge(ties or choices[0][0][0].rules.settings.ties)
    plans = judge.choose(*choices)
    overall, each = judge.all_chances(*([plan.tree for plan in side] for side in plans))
    checks = (odds_of_plan(plan) for side in plans for plan in side)
    return ContestOdds(ours, judge.ties, overall, each, tuple(checks))


def with_checks(contest: Contest, checks: Sequence[Check]) -> Contest:
    """The same contest between these checks, with the chances that they had."""
    trees = [parse(each.expression)[0] for each in checks]
    chances = _Judge(contest.ties).all_chances(trees[: contest.firsts], trees[contest.firsts :])
    return Contest(contest.firsts, contest.ties, *chances, tuple(checks))


@checked
def contest(
    first: Side | Sequence[Side],
    *opponents: Side,
    ties: Winner | None = None,
    seed: Seed | None = None,
    faces: Iterable[int] | None = None,
) -> Contest:
    """Roll a contest. Everyone rolls once, however many they face.

    first: An `Attempt` or a bare bonus. A list is a side of many.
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

    def all_chances(
        self, firsts: list[Node], seconds: list[Node]
    ) -> tuple[Chances, tuple[Chances, ...]]:
        """For the sides, and for each pair."""
        of_pair = cache(lambda own, other: self._chances([own], [other]))
        each = tuple(starmap(of_pair, product(firsts, seconds)))
        return each[0] if len(each) == 1 else self._chances(firsts, seconds), each

    def chances(self, firsts: Sequence[Plan], seconds: Sequence[Plan]) -> Chances:
        return self._chances([each.tree for each in firsts], [each.tree for each in seconds])

    def _chances(self, firsts: list[Node], seconds: list[Node]) -> Chances:
        ours, theirs = ([*map(self._odds_of, side)] for side in (firsts, seconds))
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
