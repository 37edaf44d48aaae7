"""Contests, before and after the roll."""

from collections import Counter
from collections.abc import Sequence

from rollwright.present.report import BLANK, Line, Report, Styled, strong
from rollwright.present.views import report_of
from rollwright.present.wording.checks import check_odds_report, check_report, degree_words, roller
from rollwright.present.wording.figures import percent
from rollwright.rules.checks.check import Check
from rollwright.rules.checks.contest import Contest, ContestOdds


@report_of.add
def contest_odds_report(odds: ContestOdds) -> Report:
    report = _sides([*map(check_odds_report, odds.checks)])
    report += [(f"Chances: {chances}.",) for chances in chance_lines(odds)]
    return report + _against_all(odds, "has")


@report_of.add
def contest_report(contest: Contest) -> Report:
    report = _sides([*map(check_report, contest.checks)])
    if _is_a_melee(contest):
        return [*report, *verdicts(contest), *_against_all(contest, "had")]
    for verdict, chances in zip(verdicts(contest), chance_lines(contest), strict=True):
        report += [verdict, (f"  The chances were: {chances}.",)]
    return report + _against_all(contest, "had")


def verdicts(contest: Contest) -> list[Line]:
    """How each meeting ended."""
    names, totals = roller_names(contest), [*map(_result, contest.checks)]
    if _is_a_melee(contest):
        return _melee_lines(contest)
    lines: list[Line] = []
    for (first, second), outcome in zip(contest.pairs, contest.outcomes, strict=True):
        if outcome == "stalemate":
            sides = f"{names[first]} and {names[second]} both have {totals[first]}"
            lines.append(
                (Styled("Stalemate", "notice"), f": {sides}, so things stay as they were.")
            )
            continue
        winner, loser = (first, second) if outcome == "first" else (second, first)
        high, low = totals[winner], totals[loser]
        how = f", {high} to {low}." if high != low else f" on the tie rule, at {high} each."
        won = Styled(f"{names[winner]} wins", "good" if outcome == "first" else "bad")
        lines.append((won, f" against {names[loser]}{how}"))
    return lines


def _result(check: Check) -> str:
    """The total, and any outcome, since that counts first."""
    named = f" ({degree_words(check.named_degree)})" if check.named_degree else ""
    return f"a margin of {check.margin}{named}" if check.by_margin else f"{check.total}{named}"


def _is_a_melee(contest: Contest | ContestOdds) -> bool:
    """Whether many face many, so that there are too many pairs for a line each."""
    return 1 < contest.firsts < len(contest.checks) - 1


def _melee_lines(contest: Contest) -> list[Line]:
    names, totals, outcomes = (
        roller_names(contest),
        [*map(_result, contest.checks)],
        contest.outcomes,
    )
    others = len(totals) - contest.firsts
    name, *more = {check.who for check in contest.checks[contest.firsts :]}
    against = "" if more else f" ({name})"
    lines: list[Line] = []
    for first in range(contest.firsts):
        own = Counter(outcomes[first * others : (first + 1) * others])
        ties = f", and has a stalemate with {own['stalemate']}" if own["stalemate"] else ""
        beats = Styled(
            f"beats {own['first']} of {others}", "good" if own["first"] == others else "bad"
        )
        lines.append(
            (strong(names[first]), f", with {totals[first]}, ", beats, f"{against}{ties}.")
        )
    return lines


def _sides(reports: Sequence[Report]) -> Report:
    return [block for report in reports for block in (*report, BLANK)]


def roller_names(contest: Contest | ContestOdds) -> list[str]:
    """What to call each roller, with their place when two would be called the same."""
    names = [roller(check) for check in contest.checks]
    times = Counter(names)
    return [
        f"{name} (side {place})" if times[name] > 1 else name
        for place, name in enumerate(names, start=1)
    ]


def chance_lines(contest: Contest | ContestOdds) -> list[str]:
    names = roller_names(contest)
    if _is_a_melee(contest):
        best = contest.chances
        return [
            f"the first side's best {percent(best.first)}, stalemate {percent(best.stalemate)}, "
            f"the second's {percent(best.second)}"
        ]
    return [
        f"{names[first]} {percent(chances.first)}, stalemate {percent(chances.stalemate)}, "
        f"{names[second]} {percent(chances.second)}"
        for (first, second), chances in zip(contest.pairs, contest.chances_against, strict=True)
    ]


def _against_all(contest: Contest | ContestOdds, has: str) -> Report:
    if len(contest.checks) == 2:
        return []
    names, chances = roller_names(contest), contest.chances
    if _is_a_melee(contest):
        return [
            (
                f"The first side {has} a chance of ",
                strong(percent(chances.first)),
                " to have the best total.",
            )
        ]
    alone, chance = (
        (names[0], chances.first) if contest.firsts == 1 else (names[-1], chances.second)
    )
    return [(f"{alone} {has} a chance of ", strong(percent(chance)), " to beat them all.")]
