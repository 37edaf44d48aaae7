"""`party ...`, `purse` and `effect ...`."""

from typing import Any, get_args

import click

from rollwright.cli import completion
from rollwright.cli.framework import Command, CommandGroup
from rollwright.cli.options import campaign_options
from rollwright.cli.output import announce, show
from rollwright.cli.who import open_campaign
from rollwright.errors import listed
from rollwright.present.wording.party import members_json, members_report
from rollwright.rules.effects import Kind
from rollwright.values.names import PARTY

_who = click.argument("who", shell_complete=completion.characters)
_anyone = click.argument("who", default=PARTY, shell_complete=completion.characters)


@click.group("party", cls=CommandGroup)
def party_group() -> None:
    """Add, list, compare, export or remove characters."""


@party_group.command("add", examples=["party add wren.toml brann.toml --replace"])
@click.argument("sheets", nargs=-1, required=True, shell_complete=completion.files)
@click.option("--replace", is_flag=True, help="Update the sheets of those already in the party.")
@campaign_options
def add_command(sheets: tuple[str, ...], replace: bool, as_json: bool) -> None:
    """Copy sheet files into the campaign."""
    show(open_campaign().party.add(*sheets, replace=replace), as_json)


@party_group.command("list", examples=["party list"])
@campaign_options
def list_command(as_json: bool) -> None:
    """List the party, with purses and effects."""
    show(open_campaign().party.members(), as_json, (members_json, members_report))


@party_group.command("grid", examples=["party grid"])
@campaign_options
def grid_command(as_json: bool) -> None:
    """Show who is best at what."""
    show(open_campaign().party.grid(), as_json)


@party_group.command("export", examples=["party export Wren --to sheets"])
@_anyone
@click.option("--to", default=".", metavar="FOLDER", help="Where to write them. [default: here]")
@campaign_options
def export_command(who: str, to: str, as_json: bool) -> None:
    """Write characters out as new sheet files."""
    files = [*map(str, open_campaign().party.export(who, to))]
    announce(f"Wrote {listed(files)}.", {"files": files}, as_json)


@party_group.command("remove", examples=["party remove Wren"])
@_who
@campaign_options
def remove_command(who: str, as_json: bool) -> None:
    """Remove a character, with their purse and effects."""
    show(open_campaign().party.remove(who), as_json)


@click.command("purse", cls=Command, examples=["purse Brann --add 1,000gp", "purse party"])
@_anyone
@click.option("--add", metavar="MONEY", help="Gain this much.")
@click.option("--spend", metavar="MONEY", help="Spend this much.")
@click.option("--note", metavar="TEXT", help="What it was for.")
@campaign_options
def purse_command(who: str, as_json: bool, **change: Any) -> None:
    """Show or change a character's gold.

    For "party", each member gains or spends the amount.
    """
    show(open_campaign().purse(who, **change), as_json)


@click.group("effect", cls=CommandGroup)
def effect_group() -> None:
    """Add, list or remove lasting effects."""


@effect_group.command(
    "add",
    examples=[
        "effect add Wren guidance --bonus d4 --uses 1",
        "effect add party heavy-fog --disadvantage --skill perception",
    ],
)
@_who
@click.argument("name", nargs=-1, required=True)
@click.option("--bonus", metavar="DIE", multiple=True, help="A Bonus Die.")
@click.option("--malus", metavar="DIE", multiple=True, help="A Malus Die.")
@click.option("--plus", metavar="EXPR", multiple=True, help="A flat modifier, or any dice.")
@click.option("--advantage", is_flag=True, help="Gives advantage.")
@click.option("--disadvantage", is_flag=True, help="Gives disadvantage.")
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(get_args(Kind), case_sensitive=False),
    multiple=True,
    help="Only on this kind of roll. Repeatable.",
)
@click.option(
    "--skill",
    "skills",
    metavar="SKILL",
    multiple=True,
    help="Only on this skill, of that kind. Repeatable.",
    shell_complete=completion.skills,
)
@click.option("--uses", type=int, metavar="N", help="It ends after N rolls. [default: never]")
@campaign_options
def add_effect_command(who: str, name: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Put an effect on a character or the party.

    NAME is one of the ruleset's effects, such as confidence in d20-plus, or your own.
    """
    show(open_campaign().effects.add(who, " ".join(name), **options), as_json)


@effect_group.command("list", examples=["effect list"])
@_anyone
@campaign_options
def list_effects_command(who: str, as_json: bool) -> None:
    """List the effects in force."""
    show(open_campaign().effects.on(who), as_json)


@effect_group.command("remove", examples=["effect remove Wren bless"])
@_who
@click.argument("name", nargs=-1, required=True)
@campaign_options
def remove_effect_command(who: str, name: tuple[str, ...], as_json: bool) -> None:
    """Take an effect off a character or the party."""
    show(open_campaign().effects.remove(who, " ".join(name)), as_json)
