"""What `WHO` names: a bare bonus, a sheet file, or someone in the campaign.

Every command loads this module, so it imports what is slow only where it is needed.
"""

import os
from contextlib import closing
from os.path import isfile
from typing import TYPE_CHECKING

import click

from rollwright.arguments import Result
from rollwright.errors import CampaignError, quoted
from rollwright.values.names import key
from rollwright.values.numbers import whole_number

if TYPE_CHECKING:
    from rollwright.actions.action import Action
    from rollwright.campaign.store import Store
    from rollwright.rules.rulesets.ruleset import Ruleset
    from rollwright.rules.sheets.sheet import Sheet

DEFAULT_CAMPAIGN = "campaign.rollwright"
CAMPAIGN_KEY = "rollwright.campaign"

_OPEN_KEY = "rollwright.open"


def campaign_path() -> str:
    meta = click.get_current_context().meta
    return str(meta.get(CAMPAIGN_KEY, os.getenv("ROLLWRIGHT_CAMPAIGN") or DEFAULT_CAMPAIGN))


def open_store() -> "Store":
    """The campaign's file, open until the command ends."""
    from pathlib import Path

    from rollwright.campaign.store import Store  # a check from a file never loads it

    ctx = click.get_current_context()
    if _OPEN_KEY not in ctx.meta:
        ctx.meta[_OPEN_KEY] = ctx.with_resource(closing(Store(Path(campaign_path()))))
    store: Store = ctx.meta[_OPEN_KEY]
    return store


def perform(action: "Action[Result]") -> Result:
    from rollwright.actions import actor, perform

    return perform.perform(open_store(), actor.OWNER, action)


def has_campaign() -> bool:
    return isfile(campaign_path())  # noqa: PTH113 - unlike Path.is_file, it never raises on an odd path


def usual_rules() -> "Ruleset":
    """For whatever has no sheet: the campaign's, if there is one."""
    from rollwright.rules.checks.plan import RULES_WITHOUT_A_SHEET
    from rollwright.rules.rulesets.loading import load_ruleset

    if not has_campaign():
        return load_ruleset(RULES_WITHOUT_A_SHEET)
    with open_store().reading() as state:
        return state.rules


def names_a_file(who: str) -> bool:
    """Beside a campaign, a plain word is a character even if some file has that name."""
    if who.lower().endswith(".toml"):
        return True
    # Unlike Path.is_file, isfile never raises on an odd path.
    return isfile(who) and (not who.isalnum() or not has_campaign())  # noqa: PTH113


def names_a_tier(who: str) -> bool:
    """As `d20-plus:adept` does. A character's name can have a colon too."""
    from rollwright.rules.rulesets.loading import built_in_names

    rules = who.rpartition(":")[0]
    return rules.lower().endswith(".toml") or key(rules) in map(key, built_in_names())


def resolve(who: str) -> "Sheet | int | str":
    """A sheet, a bonus, or a name to look up in the campaign."""
    bonus = whole_number(who)
    if bonus is not None:
        return bonus
    if names_a_file(who):
        from rollwright.rules.sheets.loading import load_sheet

        return load_sheet(who)
    if not has_campaign():
        raise CampaignError(
            f"{quoted(who)} is no sheet file, and there is no campaign at {campaign_path()} to "
            "look it up in. Give the sheet's whole file name, with its .toml, or name your "
            "campaign with --campaign."
        )
    return who
