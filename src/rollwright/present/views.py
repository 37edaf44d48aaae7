"""Picks the wording and the JSON for any result."""

from collections.abc import Callable
from types import GenericAlias
from typing import Any, TypeAlias

from rollwright.dice.distribution import Distribution
from rollwright.dice.rolling import Roll
from rollwright.errors import NotAllowedError
from rollwright.present import checks, contests, odds, rolls, rulesets, sheets
from rollwright.present.odds import OddsTable
from rollwright.present.report import Json, Report
from rollwright.present.text import Screen, as_text
from rollwright.rules.checks.check import Check, CheckOdds
from rollwright.rules.checks.contest import Contest, ContestOdds
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Sheet

Result: TypeAlias = (
    Roll
    | list[Roll]
    | Distribution
    | OddsTable
    | Check
    | CheckOdds
    | Contest
    | ContestOdds
    | Sheet
    | Ruleset
    | list[Ruleset]
)
_View: TypeAlias = tuple[Callable[[Any], Json], Callable[[Any], Report]]

_VIEWS: dict[object, _View] = {
    Roll: (rolls.roll_json, rolls.roll_report),
    list[Roll]: (rolls.series_json, rolls.series_report),
    Distribution: (
        lambda one: odds.odds_json(OddsTable([one])),
        lambda one: odds.odds_report(OddsTable([one])),
    ),
    OddsTable: (odds.odds_json, odds.odds_report),
    Check: (checks.check_json, checks.check_report),
    CheckOdds: (checks.check_odds_json, checks.check_odds_report),
    Contest: (contests.contest_json, contests.contest_report),
    ContestOdds: (contests.contest_odds_json, contests.contest_odds_report),
    Sheet: (sheets.sheet_json, sheets.sheet_report),
    Ruleset: (rulesets.ruleset_json, rulesets.ruleset_report),
    list[Ruleset]: (rulesets.listing_json, rulesets.listing_report),
}


def to_json(result: Result) -> Json:
    """What the command line prints for this result with `--json`, as plain data."""
    return _view(result)[0](result)


def report_of(result: Result) -> Report:
    return _view(result)[1](result)


def describe(result: Result, *, width: int = 80) -> str:
    """What the command line prints for this result, as plain text."""
    return as_text(report_of(result), Screen(width))


def _view(result: Result) -> _View:
    kind: object = type(result)
    if isinstance(result, list) and result:
        kind = GenericAlias(list, type(result[0]))
    if kind not in _VIEWS:
        raise NotAllowedError(f"{kind} is not a whole result. Pass what one command would show.")
    return _VIEWS[kind]
