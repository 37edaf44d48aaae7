"""`party add` and `npc add`, which take the same files."""

import click

from rollwright.actions.importing import AddFiles
from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import campaign_options, options_of
from rollwright.cli.output import show
from rollwright.cli.who import perform


def add_command(*examples: str, npcs: bool) -> Command:
    whom = "NPCs" if npcs else "characters"
    summary = f"Add {whom} from sheets, Foundry or D&D Beyond exports, or rosters."

    @click.command("add", Command, help=summary, examples=examples)
    @click.argument(
        "sheets", metavar="FILE...", nargs=-1, required=True, shell_complete=completion.files
    )
    @options_of(AddFiles, without=["sheets", "npcs"])
    @campaign_options
    def add(sheets: tuple[str, ...], as_json: bool, **switches: bool) -> None:
        show(perform(AddFiles(sheets, npcs=npcs, **switches)), as_json)

    return add
