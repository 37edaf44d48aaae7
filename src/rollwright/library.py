"""The public names of the package."""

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
    ForbiddenError,
    LimitError,
    NotAllowedError,
    NotationError,
    RollwrightError,
    UnknownNameError,
)
from rollwright.present.views import describe, to_html, to_json
from rollwright.present.wording.odds import OddsTable
from rollwright.rules.checks.attempt import Attempt
from rollwright.rules.checks.check import Check, CheckOdds, Term, check, check_odds
from rollwright.rules.checks.contest import Chances, Contest, ContestOdds, contest, contest_odds
from rollwright.rules.checks.group import GroupCheck, GroupOdds
from rollwright.rules.checks.ratings import Rating, ratings
from rollwright.rules.comparison import Comparison, compare
from rollwright.rules.effects import Effect
from rollwright.rules.projects.forecast import Forecast, Spread, forecast
from rollwright.rules.projects.pricing import Price, price
from rollwright.rules.rulesets.loading import list_rulesets, load_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import load_sheet
from rollwright.rules.sheets.sheet import Sheet

if TYPE_CHECKING:
    from rollwright.campaign.campaign import Campaign
    from rollwright.campaign.log.facts import Entry
    from rollwright.present.charts.image_file import plot
    from rollwright.present.formats.log_exports import write_csv, write_markdown
    from rollwright.present.wording.comparisons import write_comparison
    from rollwright.rules.editing.builder import Builder, Question
    from rollwright.rules.editing.changes import Grant, LevelUp, Revise, Spend
    from rollwright.rules.editing.differences import SheetChange
    from rollwright.rules.editing.sheet_files import edit_sheet
    from rollwright.rules.rulesets.starter import new_ruleset
    from rollwright.rules.schemas import ruleset_schema, sheet_schema
else:
    # Loaded on first use, so that a first roll does not wait for them.
    _LAZY = {
        "Builder": "rules.editing.builder",
        "Question": "rules.editing.builder",
        "Grant": "rules.editing.changes",
        "LevelUp": "rules.editing.changes",
        "Revise": "rules.editing.changes",
        "Spend": "rules.editing.changes",
        "SheetChange": "rules.editing.differences",
        "edit_sheet": "rules.editing.sheet_files",
        "new_ruleset": "rules.rulesets.starter",
        "ruleset_schema": "rules.schemas",
        "sheet_schema": "rules.schemas",
        "plot": "present.charts.image_file",
        "write_comparison": "present.wording.comparisons",
        "Campaign": "campaign.campaign",
        "Entry": "campaign.log.facts",
        "write_csv": "present.formats.log_exports",
        "write_markdown": "present.formats.log_exports",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"rollwright.{_LAZY[name]}"), name)


# The notebooks' hook is set here, since the results' own layers cannot import `present`.
for _shown in (Distribution, OddsTable, Forecast, Price, Comparison, Check, Contest, Sheet):
    _shown._repr_html_ = to_html  # type: ignore[union-attr]

__all__ = [
    "AmbiguousNameError",
    "Attempt",
    "Builder",
    "Campaign",
    "CampaignError",
    "Chances",
    "Check",
    "CheckOdds",
    "Comparison",
    "Contest",
    "ContestOdds",
    "Die",
    "Distribution",
    "Effect",
    "EndlessError",
    "Entry",
    "FacesError",
    "FileError",
    "ForbiddenError",
    "Forecast",
    "Grant",
    "GroupCheck",
    "GroupOdds",
    "LevelUp",
    "LimitError",
    "NotAllowedError",
    "NotationError",
    "OddsTable",
    "Outcome",
    "Price",
    "Question",
    "Rating",
    "Revise",
    "Roll",
    "RollwrightError",
    "Ruleset",
    "Sheet",
    "SheetChange",
    "Spend",
    "Spread",
    "Term",
    "UnknownNameError",
    "check",
    "check_odds",
    "compare",
    "contest",
    "contest_odds",
    "describe",
    "edit_sheet",
    "forecast",
    "list_rulesets",
    "load_ruleset",
    "load_sheet",
    "new_ruleset",
    "odds",
    "plot",
    "price",
    "ratings",
    "roll",
    "roll_many",
    "ruleset_schema",
    "sheet_schema",
    "to_html",
    "to_json",
    "write_comparison",
    "write_csv",
    "write_markdown",
]
