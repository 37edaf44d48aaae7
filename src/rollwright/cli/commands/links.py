"""`revoke`."""

import sys

import click

from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import campaign_options
from rollwright.cli.output import show
from rollwright.cli.who import open_campaign
from rollwright.files.writing import make_private
from rollwright.present.wording.links import renewals_json, renewals_report


@click.command("revoke", cls=Command, examples=["revoke Wren", "revoke --gm --invitations"])
@click.argument("who", nargs=-1, shell_complete=completion.characters)
@click.option("--gm", is_flag=True, help="The GM's own link.")
@click.option("--invitations", is_flag=True, help="Every open invitation.")
@campaign_options
def revoke_command(who: tuple[str, ...], gm: bool, invitations: bool, as_json: bool) -> None:
    """End links to the web table at once, and make new ones.

    WHO is a character, or "party".
    """
    if not (who or gm or invitations):
        raise click.UsageError("Whose link? Give a character, party, --gm or --invitations.")
    links = open_campaign().links
    renewed = links.revoke(*links.tokens_of(who, gm=gm, invitations=invitations))
    make_private(sys.stdout)
    show(renewed, as_json, (renewals_json, renewals_report))
