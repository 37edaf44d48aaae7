"""What `WHO` names: a bare bonus, a sheet file, or someone in the campaign."""

import os
from os.path import isfile
from typing import TYPE_CHECKING

import click

from rollwright.errors import CampaignError, quoted
from rollwright.rules.checks.plan import RULES_WITHOUT_A_SHEET
from rollwright.rules.rulesets.loading import load_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import load_sheet
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.numbers import whole_number

if TYPE_CHECKING:
    from rollwright.campaign.campaign import Campaign

DEFAULT_CAMPAIGN = "campaign.rollwright"
CAMPAIGN_KEY = "rollwright.campaign"

_OPEN_KEY = "rollwright.open"


def campaign_path(ctx: click.Context | None = None) -> str:
    meta = (ctx or click.get_current_context()).meta
    return str(meta.get(CAMPAIGN_KEY, os.getenv("ROLLWRIGHT_CAMPAIGN") or DEFAULT_CAMPAIGN))


def open_campaign(ctx: click.Context | None = None) -> "Campaign":
    """The campaign, open until the command ends."""
    from rollwright.campaign.campaign import Campaign  # a check from a file never loads it

    ctx = ctx or click.get_current_context()
    if _OPEN_KEY not in ctx.meta:
        ctx.meta[_OPEN_KEY] = ctx.with_resource(Campaign.open(campaign_path(ctx)))
    campaign: Campaign = ctx.meta[_OPEN_KEY]
    return campaign


def usual_rules() -> Ruleset:
    """For whatever has no sheet: the campaign's, if there is one."""
    if isfile(campaign_path()):  # noqa: PTH113
        return open_campaign().rules
    return load_ruleset(RULES_WITHOUT_A_SHEET)


def names_a_file(who: str) -> bool:
    """Beside a campaign, a plain word is a character even if some file has that name."""
    if who.lower().endswith(".toml"):
        return True
    # Unlike Path.is_file, isfile never raises on an odd path.
    return isfile(who) and (not who.isalnum() or not isfile(campaign_path()))  # noqa: PTH113


def resolve(who: str) -> Sheet | int | str:
    """A sheet, a bonus, or a name to look up in the campaign."""
    bonus = whole_number(who)
    if bonus is not None:
        return bonus
    if names_a_file(who):
        return load_sheet(who)
    if not isfile(campaign_path()):  # noqa: PTH113
        raise CampaignError(
            f"{quoted(who)} is no sheet file, and there is no campaign at {campaign_path()} to "
            "look it up in. Give the sheet's whole file name, with its .toml, or name your "
            "campaign with --campaign."
        )
    return who
