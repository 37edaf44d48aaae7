"""`npc ...`."""

import click

from rollwright.actions import npcs
from rollwright.cli.commands.arrivals import add_command
from rollwright.cli.commands.sheet_options import numbers, skill_option
from rollwright.cli.framework import Command, CommandGroup
from rollwright.cli.from_actions import command_for
from rollwright.cli.options import campaign_options, options_of
from rollwright.cli.output import show
from rollwright.cli.who import perform


@click.command("new", Command, examples=["npc new Sentry --skill perception=2 --modifier str=1"])
@click.argument("name", nargs=-1, required=True)
@skill_option("--skill", "The final bonus of a skill or a save.", metavar="SKILL=N")
@skill_option("--modifier", "An ability's modifier.", metavar="A=N")
@options_of(npcs.NewNpc)
@campaign_options
def new_command(
    name: tuple[str, ...],
    skill: tuple[str, ...],
    modifier: tuple[str, ...],
    replace: bool,
    as_json: bool,
) -> None:
    """Add an NPC from a stat block. A skill that is left out uses its ability."""
    show(perform(npcs.NewNpc(" ".join(name), numbers(skill), numbers(modifier), replace)), as_json)


npc_group = CommandGroup(
    "npc",
    [
        new_command,
        add_command("npc add captain.toml", npcs=True),
        command_for(npcs.ListNpcs, "list", "npc list"),
        command_for(npcs.RemoveNpc, "remove name...", "npc remove Guard"),
    ],
    help="Add, list or remove the GM's own characters.",
)
