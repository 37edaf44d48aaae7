"""Skill checks for tabletop role-playing games, with the working and the exact odds."""

from importlib import import_module
from typing import TYPE_CHECKING

from rollwright.dice.distribution import Distribution, Outcome
from rollwright.dice.odds import odds
from rollwright.dice.rolling import Roll, roll, roll_many
from rollwright.dice.throws import Die
from rollwright.errors import (
    AmbiguousNameError,
    CampaignError,
    EndlessError,
    FacesError,
    FileError,
    LimitError,
    NotAllowedError,
    NotationError,
    RollwrightError,
    UnknownNameError,
)
from rollwright.present.odds import OddsTable
from rollwright.present.views import describe, to_json
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check, CheckOdds, Term, check, check_odds
from rollwright.rules.checks.contest import Chances, Contest, ContestOdds, contest, contest_odds
from rollwright.rules.checks.group import GroupCheck, GroupOdds
from rollwright.rules.checks.ratings import Rating, ratings
from rollwright.rules.effects import Effect
from rollwright.rules.projects.forecast import Forecast, Spread, forecast
from rollwright.rules.projects.pricing import Price, price
from rollwright.rules.rulesets.loading import list_rulesets, load_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import load_sheet
from rollwright.rules.sheets.sheet import Sheet

if TYPE_CHECKING:
    from rollwright.campaign.campaign import Campaign
    from rollwright.campaign.facts import Entry
    from rollwright.present.log_files import write_csv, write_markdown
else:
    # Loaded on first use, so that a check from a file does not wait for SQLite.
    _LAZY = {
        "Campaign": "campaign.campaign",
        "Entry": "campaign.facts",
        "write_csv": "present.log_files",
        "write_markdown": "present.log_files",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'rollwright' has no attribute {name!r}")
        return getattr(import_module(f"rollwright.{_LAZY[name]}"), name)


__all__ = [
    "AmbiguousNameError",
    "Attempt",
    "Campaign",
    "CampaignError",
    "Chances",
    "Check",
    "CheckOdds",
    "Contest",
    "ContestOdds",
    "Die",
    "Distribution",
    "Effect",
    "EndlessError",
    "Entry",
    "FacesError",
    "FileError",
    "Forecast",
    "GroupCheck",
    "GroupOdds",
    "LimitError",
    "NotAllowedError",
    "NotationError",
    "OddsTable",
    "Outcome",
    "Price",
    "Rating",
    "Roll",
    "RollwrightError",
    "Ruleset",
    "Sheet",
    "Spread",
    "Term",
    "UnknownNameError",
    "check",
    "check_odds",
    "contest",
    "contest_odds",
    "describe",
    "forecast",
    "list_rulesets",
    "load_ruleset",
    "load_sheet",
    "odds",
    "price",
    "ratings",
    "roll",
    "roll_many",
    "to_json",
    "write_csv",
    "write_markdown",
]
