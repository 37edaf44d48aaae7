"""`party ...`, `purse`, `rest` and `effect ...`."""

import click

from rollwright.actions import effects, party
from rollwright.actions.purses import ShowLedger, UsePurse
from rollwright.cli import completion
from rollwright.cli.commands.arrivals import add_command
from rollwright.cli.framework import Command, CommandGroup
from rollwright.cli.from_actions import command_for
from rollwright.cli.options import campaign_options, options_of
from rollwright.cli.output import announce, show
from rollwright.cli.who import perform
from rollwright.errors import listed
from rollwright.files.contents import table_format
from rollwright.values.names import PARTY

_anyone = click.argument("who", default=PARTY, shell_complete=completion.BY_PLACEHOLDER["WHO"])


@click.command(
    "export", Command, examples=["party export Wren --to sheets", "party export --roster ours.xlsx"]
)
@_anyone
@options_of(party.ExportSheets, without=["who"])
@click.option("--roster", metavar="FILE", help="Write the party as one .csv, .tsv or .xlsx file.")
@campaign_options
def export_command(who: str, folder: str, roster: str | None, as_json: bool) -> None:
    """Write characters out as new sheet files, or as a roster."""
    if roster is None:
        files = [*map(str, perform(party.ExportSheets(who, folder)))]
    elif (who, folder) == (PARTY, "."):
        files = [str(perform(party.ShowRoster(table_format(roster))).save(roster))]
    else:
        raise click.UsageError("A roster is one file of the whole party. Leave out WHO and --to.")
    announce(f"Wrote {listed(files)}.", {"files": files}, as_json)


party_group = CommandGroup(
    "party",
    [
        add_command("party add wren.toml brann.toml --replace", "party add party.csv", npcs=False),
        command_for(party.ListMembers, "list", "party list"),
        command_for(party.ShowGrid, "grid", "party grid"),
        export_command,
        command_for(party.RemoveCharacter, "remove who", "party remove Wren"),
    ],
    help="Add, list, compare, export or remove characters.",
)


@click.command(
    "purse",
    Command,
    examples=[
        "purse Brann --add 1,000gp",
        "purse Brann --give 60gp --to fund",
        "purse Brann --ledger",
        "purse party",
    ],
)
@_anyone
@options_of(UsePurse, without=["who"])
@click.option("--ledger", is_flag=True, help="List what has gone in and out.")
@options_of(ShowLedger, without=["who"])
@campaign_options
def purse_command(who: str, ledger: bool, last: int, as_json: bool, **given: str | None) -> None:
    """Show or change a purse, or the "fund". For "party", each member does the same."""
    if ledger and any(given.values()):
        raise click.UsageError("--ledger only shows. Make the change first, by itself.")
    show(perform(ShowLedger(who, last)) if ledger else perform(UsePurse(who, **given)), as_json)


rest_command = command_for(effects.Rest, "rest [who=party]", "rest")
effect_group = CommandGroup(
    "effect",
    [
        command_for(
            effects.AddEffect,
            "add who name...",
            "effect add Wren guidance --bonus d4 --uses 1",
            "effect add Wren bardic-inspiration-d8",
            "effect add party heavy-fog --disadvantage --skill perception",
        ),
        command_for(effects.ListEffects, "list [who]", "effect list"),
        command_for(effects.RemoveEffect, "remove who name...", "effect remove Wren bless"),
    ],
    help="Add, list or remove lasting effects.",
)
