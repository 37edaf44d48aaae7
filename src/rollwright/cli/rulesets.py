"""`rules ...`."""

import click

from rollwright.cli import completion
from rollwright.cli.framework import Group
from rollwright.cli.options import campaign_options, json_option
from rollwright.cli.output import show
from rollwright.cli.who import open_campaign
from rollwright.rules.rulesets.loading import list_rulesets, load_ruleset


@click.group("rules", cls=Group)
def rules_group() -> None:
    """List and read the rulesets."""


@rules_group.command("list", examples=["rules list"])
@json_option
def list_command(as_json: bool) -> None:
    """List the built-in rulesets."""
    show(list_rulesets(), as_json)


@rules_group.command("show", examples=["rules show d20-plus", "rules show house-rules.toml"])
@click.argument("rules", required=False, shell_complete=completion.rulesets)
@campaign_options
def show_command(rules: str | None, as_json: bool) -> None:
    """Show a ruleset, with our rulings marked.

    RULES is the name of a built-in ruleset, or a ruleset file. Left out, it is the campaign's.
    """
    show(load_ruleset(rules) if rules else open_campaign().rules, as_json)
