"""`request ...`."""

from typing import Any

import click

from rollwright.cli import completion
from rollwright.cli.framework import CommandGroup
from rollwright.cli.options import (
    ability_option,
    campaign_options,
    circumstance_options,
    dc_option,
    dice_options,
    extra_options,
    hide_dc_option,
    read_faces,
)
from rollwright.cli.output import show
from rollwright.cli.who import open_campaign
from rollwright.present.wording.log import facts_json, facts_report
from rollwright.present.wording.requests import listing_json, listing_report
from rollwright.values.names import PARTY

_number = click.argument("number", type=int)


@click.group("request", cls=CommandGroup)
def request_group() -> None:
    """Ask for a check that players answer at the web table."""


@request_group.command("new", examples=["request new perception --dc 13 --hide-dc"])
@click.argument("skill", nargs=-1, required=True, shell_complete=completion.skills)
@click.option(
    "--who",
    metavar="WHO",
    multiple=True,
    default=[PARTY],
    help="Whom to ask. Repeatable. [default: party]",
    shell_complete=completion.characters,
)
@dc_option
@hide_dc_option
@ability_option
@extra_options
@click.option("--note", metavar="TEXT", help="What the players are told.")
@campaign_options
def new_command(skill: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Ask some characters, or the party, for a check."""
    show(open_campaign().requests.new(" ".join(skill), **options), as_json)


@request_group.command("list", examples=["request list"])
@campaign_options
def list_command(as_json: bool) -> None:
    """Show the open requests, with their numbers."""
    show(open_campaign().requests.all(), as_json, (listing_json, listing_report))


@request_group.command("answer", examples=["request answer 3 Wren --faces 14"])
@_number
@click.argument("who", required=False, shell_complete=completion.characters)
@ability_option
@circumstance_options
@dice_options
@campaign_options
def answer_command(
    number: int, who: str | None, faces: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Roll for one character, or for all who have yet to."""
    facts = open_campaign().requests.answer(number, who, faces=read_faces(faces), **options)
    show(facts, as_json, (facts_json, facts_report))


@request_group.command("close", examples=["request close 3"])
@_number
@campaign_options
def close_command(number: int, as_json: bool) -> None:
    """Stop waiting, and give the verdict of those who answered."""
    show(open_campaign().requests.close(number), as_json)
