"""`sheet ...`."""

import click

from rollwright.cli import completion
from rollwright.cli.framework import Group
from rollwright.cli.options import campaign_options, json_option
from rollwright.cli.output import print_json, print_report, show
from rollwright.cli.who import open_campaign, resolve
from rollwright.present.sheets import sheet_json, validity_report
from rollwright.rules.sheets.loading import load_sheet
from rollwright.rules.sheets.sheet import Sheet


@click.group("sheet", cls=Group)
def sheet_group() -> None:
    """Show or validate a character sheet."""


@sheet_group.command("show", examples=["sheet show wren.toml"])
@click.argument("who", shell_complete=completion.people)
@campaign_options
def show_command(who: str, as_json: bool) -> None:
    """Show a character's skills, and the source of each point."""
    found = resolve(who)
    show(found if isinstance(found, Sheet) else open_campaign().party.member(who).sheet, as_json)


@sheet_group.command("validate", examples=["sheet validate wren.toml"])
@click.argument("file", shell_complete=completion.files)
@json_option
def validate_command(file: str, as_json: bool) -> None:
    """Check a sheet file, and list every problem."""
    sheet = load_sheet(file)
    data = sheet_json(sheet)  # tries the rules' formulas on every skill
    if as_json:
        print_json({"valid": True, **data})
    else:
        print_report(validity_report(sheet))
