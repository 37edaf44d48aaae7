"""Skill checks for tabletop role-playing games, with the working and the exact odds."""

from rollwright.dice.distribution import Distribution, Outcome
from rollwright.dice.odds import odds
from rollwright.dice.rolling import Roll, roll, roll_many
from rollwright.dice.throws import Die
from rollwright.errors import (
    AmbiguousNameError,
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
from rollwright.rules.checks.check import Check, CheckOdds, Term, check, check_odds
from rollwright.rules.checks.contest import Chances, Contest, ContestOdds, contest, contest_odds
from rollwright.rules.checks.plan import Attempt
from rollwright.rules.checks.ratings import Rating, ratings
from rollwright.rules.rulesets.loading import list_rulesets, load_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import load_sheet
from rollwright.rules.sheets.sheet import Sheet

__all__ = [
    "AmbiguousNameError",
    "Attempt",
    "Chances",
    "Check",
    "CheckOdds",
    "Contest",
    "ContestOdds",
    "Die",
    "Distribution",
    "FacesError",
    "FileError",
    "LimitError",
    "NotAllowedError",
    "NotationError",
    "OddsTable",
    "Outcome",
    "Rating",
    "Roll",
    "RollwrightError",
    "Ruleset",
    "Sheet",
    "Term",
    "UnknownNameError",
    "check",
    "check_odds",
    "contest",
    "contest_odds",
    "describe",
    "list_rulesets",
    "load_ruleset",
    "load_sheet",
    "odds",
    "ratings",
    "roll",
    "roll_many",
    "to_json",
]
