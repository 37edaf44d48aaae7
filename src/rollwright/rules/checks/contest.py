"""Contests: one check against another, or many against many."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TypeAlias

from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.dice.sources import Seed, Source, source_for
from rollwright.errors import LimitError, NotAllowedError
from rollwright.results import Logged
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check, CheckOdds, odds_of_plan, roll_check
from rollwright.rules.checks.choices import plans_for
from rollwright.rules.checks.crowds import each_time
from rollwright.rules.checks.pairing import Chances, Entrant, Judge, winner_by
from rollwright.rules.checks.rejudging import falls_of, refuse_other_rules
from rollwright.rules.judging.standings import Standing
from rollwright.rules.memo import memo_of
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.rulesets.shape import Winner
from rollwright.rules.sheets.sheet import Sheet

MOST_OPPONENTS = 200
MOST_PAIRS = 2_500

Side: TypeAlias = Attempt | Sheet | int
"""An attempt, a bare bonus, or a character who uses the same skill as the first side."""


class Matchup(Logged, frozen=True):
    """Who meets whom. Each of one side meets each of the other."""

    firsts: int
    """How many of the checks are the first side's. They come first."""
    ties: Winner
    chances: Chances
    """For the best roll of the first side against the best of the second."""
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
        rolls = [check.standing for check in self.checks]
        return winner_by(max(rolls[: self.firsts]), max(rolls[self.firsts :]), self.ties)

    @property
    def outcomes(self) -> list[Winner]:
        """For each of `pairs`."""
        rolls = [check.standing for check in self.checks]
        return [winner_by(rolls[first], rolls[second], self.ties) for first, second in self.pairs]

    def standing_to_win(self, place: int) -> Standing:
        """What the roller at this `place` in `checks` needs to beat all who oppose them."""
        is_first = place < self.firsts
        others = self.checks[self.firsts :] if is_first else self.checks[: self.firsts]
        rank, total = max(each.standing for each in others)
        return rank, total + (self.ties != ("first" if is_first else "second"))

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
    games = [plans[0].rules for side in choices for plans in side]
    judge = Judge(ties or games[0].settings.ties, games)
    plans = judge.choose(*choices)
    own, others = [tuple(map(Entrant.of, side)) for side in plans]
    if ours == theirs == 1:
        overall, each = memo_of(plans[0][0]).recall(
            (judge.ties, own, others), lambda: judge.all_chances(own, others)
        )
    else:  # a crowd's chances are too many to keep
        overall, each = judge.all_chances(own, others)
    checks = [odds_of_plan(plan) for side in plans for plan in side]
    return ContestOdds(ours, judge.ties, overall, each, tuple(checks))


def with_checks(contest: Contest, checks: Sequence[Check], rules: Ruleset) -> Contest:
    """The same contest between these checks, with the chances that they had."""
    for check in checks:
        refuse_other_rules(check, rules)
    entrants = [
        Entrant(falls.die, falls.added, each.rating, each.is_passive)
        for each in checks
        for falls in [falls_of(each, {})]
    ]
    sides = entrants[: contest.firsts], entrants[contest.firsts :]
    chances = Judge(contest.ties, [rules]).all_chances(*sides)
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


def _attempts(sides: Sequence[Side]) -> list[Attempt]:
    """Fill in what a side leaves out: a character's skill, and a bare bonus's rules."""
    attempts = [side if isinstance(side, Attempt) else Attempt(side) for side in sides]
    named = (each.who.rules if isinstance(each.who, Sheet) else None for each in attempts)
    rules = next(filter(None, (*named, *(each.rules for each in attempts))), None)
    return [
        replace(each, skill=each.skill or attempts[0].skill)
        if isinstance(each.who, Sheet)
        else replace(each, rules=each.rules or rules)
        for each in attempts
    ]
