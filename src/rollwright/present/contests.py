"""Contests, before and after the roll."""

from collections.abc import Sequence

from msgspec.structs import asdict

from rollwright.present.checks import (
    check_json,
    check_odds_json,
    check_odds_report,
    check_report,
    roller,
)
from rollwright.present.figures import fraction_text, percent
from rollwright.present.report import BLANK, Json, Line, Report, Span, strong
from rollwright.rules.check import CheckOdds
from rollwright.rules.contest import Chances, Contest, ContestOdds, Winner
from rollwright.rules.plan import Plan


def contest_odds_json(odds: ContestOdds) -> Json:
    return _shared_json(odds) | {
        "checks": [check_odds_json(CheckOdds(plan, None)) for plan in odds.plans]
    }


def contest_json(contest: Contest) -> Json:
    data = {"totals": contest.totals, "outcome": contest.outcome, **_shared_json(contest)}
    for opponent, outcome in zip(data["opponents"], contest.outcomes, strict=True):
        opponent["outcome"] = outcome
    return data | {"checks": [*map(check_json, contest.checks)]}


def contest_odds_report(odds: ContestOdds) -> Report:
    first, *others = _names(odds.plans)
    report = _sides([check_odds_report(CheckOdds(plan, None)) for plan in odds.plans])
    for other, chances in zip(others, odds.chances_against, strict=True):
        report.append((f"Chances: {_chances(first, other, chances)}.",))
    return report + _against_all(first, odds, "has")


def contest_report(contest: Contest) -> Report:
    first, *others = _names(contest.plans)
    own, *totals = contest.totals
    report = _sides([*map(check_report, contest.checks)])
    for other, total, outcome, chances in zip(
        others, totals, contest.outcomes, contest.chances_against, strict=True
    ):
        report.append(_verdict(outcome, (first, own), (other, total)))
        report.append((f"  The chances were: {_chances(first, other, chances)}.",))
    return report + _against_all(first, contest, "had")


def _sides(reports: Sequence[Report]) -> Report:
    return [block for report in reports for block in (*report, BLANK)]


def _names(plans: Sequence[Plan]) -> list[str]:
    """What to call each side, with its place when two would be called the same."""
    names = [*map(roller, plans)]
    return [
        f"{name} (side {place})" if names.count(name) > 1 else name
        for place, name in enumerate(names, start=1)
    ]


def _verdict(outcome: Winner, first: tuple[str, int], second: tuple[str, int]) -> Line:
    if outcome == "stalemate":
        sides = f"{first[0]} and {second[0]} both have {first[1]}"
        return (Span("Stalemate", "notice"), f": {sides}, so things stay as they were.")
    (winner, high), (loser, low) = (first, second) if outcome == "first" else (second, first)
    how = f", {high} to {low}." if high > low else f" on the tie rule, at {high} each."
    return (
        Span(f"{winner} wins", "good" if outcome == "first" else "bad"),
        f" against {loser}{how}",
    )


def _chances(first: str, second: str, chances: Chances) -> str:
    return (
        f"{first} {percent(chances.first)}, stalemate {percent(chances.stalemate)}, "
        f"{second} {percent(chances.second)}"
    )


def _against_all(first: str, odds: ContestOdds, has: str) -> Report:
    if len(odds.chances_against) == 1:
        return []
    chance = strong(percent(odds.chances.first))
    return [(f"{first} {has} a chance of ", chance, " to beat them all.")]


def _shared_json(odds: ContestOdds) -> Json:
    opponents = zip(odds.plans[1:], odds.chances_against, strict=True)
    return {
        **_chances_json(odds.chances),
        "ties": odds.ties,
        "opponents": [{"who": plan.who, **_chances_json(each)} for plan, each in opponents],
    }


def _chances_json(chances: Chances) -> Json:
    shares = asdict(chances).items()
    return {
        "chances": {name: float(chance) for name, chance in shares},
        "chances_exact": {name: fraction_text(chance) for name, chance in shares},
    }
