"""Picks the wording and the JSON for any result."""

from rollwright.dice.distribution import Distribution
from rollwright.dice.rolling import Roll
from rollwright.errors import NotAllowedError
from rollwright.present.formats.text import Screen, as_text
from rollwright.present.report import Json, View
from rollwright.present.wording import (
    checks,
    contests,
    forecasts,
    groups,
    odds,
    rolls,
    rulesets,
    sheets,
)
from rollwright.present.wording.odds import OddsTable
from rollwright.rules.checks.check import Check, CheckOdds
from rollwright.rules.checks.contest import Contest, ContestOdds
from rollwright.rules.checks.group import GroupCheck, GroupOdds
from rollwright.rules.projects.forecast import Forecast
from rollwright.rules.projects.pricing import Price
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Sheet

_VIEWS: dict[object, View] = {
    Roll: (rolls.roll_json, rolls.roll_report),
    (list, Roll): (rolls.series_json, rolls.series_report),
    Distribution: (
        lambda one: odds.odds_json(OddsTable([one])),
        lambda one: odds.odds_report(OddsTable([one])),
    ),
    OddsTable: (odds.odds_json, odds.odds_report),
    Check: (checks.check_json, checks.check_report),
    CheckOdds: (checks.check_odds_json, checks.check_odds_report),
    GroupCheck: (groups.group_json, groups.group_report),
    GroupOdds: (groups.group_odds_json, groups.group_odds_report),
    Contest: (contests.contest_json, contests.contest_report),
    ContestOdds: (contests.contest_odds_json, contests.contest_odds_report),
    Forecast: (forecasts.forecast_json, forecasts.forecast_report),
    Price: (forecasts.price_json, forecasts.price_report),
    Sheet: (sheets.sheet_json, sheets.sheet_report),
    Ruleset: (rulesets.ruleset_json, rulesets.ruleset_report),
    (list, Ruleset): (rulesets.listing_json, rulesets.listing_report),
}
_NOTHING: View = (lambda _: {}, lambda _: [])


def to_json(result: object) -> Json:
    """What the command line prints for this result with `--json`, as plain data."""
    return view_of(result)[0](result)


def describe(result: object, *, width: int = 80) -> str:
    """What the command line prints for this result, as plain text."""
    return as_text(view_of(result)[1](result), Screen(width))


def to_html(result: object) -> str:
    """The same as HTML. Notebooks show results with it."""
    from rollwright.present.formats.html import for_notebook

    return for_notebook(view_of(result)[1](result))


def view_of(result: object) -> View:
    if result == []:
        return _NOTHING
    kind = (list, type(result[0])) if isinstance(result, list) else type(result)
    if kind in _VIEWS:
        return _VIEWS[kind]
    from rollwright.present.more_views import VIEWS

    if kind not in VIEWS:
        raise NotAllowedError("This is not a whole result. Pass what one command would show.")
    return VIEWS[kind]
