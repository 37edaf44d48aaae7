"""`rules ...`."""

import click

from rollwright.cli import completion
from rollwright.cli.framework import Group
from rollwright.cli.options import json_option
from rollwright.cli.output import show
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
@click.argument("rules", shell_complete=completion.rulesets)
@json_option
def show_command(rules: str, as_json: bool) -> None:
    """Show a ruleset, with our rulings marked.

    RULES is the name of a built-in ruleset, or a ruleset file.
    """
    show(load_ruleset(rules), as_json)
