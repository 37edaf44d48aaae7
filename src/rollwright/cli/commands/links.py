"""`revoke` and `permissions`."""

import sys

import click

from rollwright.actions.links import Revoke
from rollwright.actions.settings import SetPermissions, ShowPermissions
from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import campaign_options, options_of
from rollwright.cli.output import show
from rollwright.cli.who import perform
from rollwright.files.writing import make_private


@click.command("revoke", cls=Command, examples=["revoke Wren", "revoke --gm --invitations"])
@click.argument("who", nargs=-1, shell_complete=completion.BY_PLACEHOLDER["WHO"])
@options_of(Revoke, without=["who"])
@campaign_options
def revoke_command(who: tuple[str, ...], gm: bool, invitations: bool, as_json: bool) -> None:
    """End links to the web table at once, and make new ones.

    WHO is a character, or "party".
    """
    if not (who or gm or invitations):
        raise click.UsageError("Whose link? Give a character, party, --gm or --invitations.")
    renewed = perform(Revoke((), who, gm, invitations))
    make_private(sys.stdout)
    show(renewed, as_json)


@click.command("permissions", cls=Command, examples=["permissions", "permissions --no-level-up"])
@options_of(SetPermissions)
@campaign_options
def permissions_command(as_json: bool, **given: bool | None) -> None:
    """Show or change what players may do alone at the web table."""
    change = SetPermissions(**given)
    show(perform(ShowPermissions()) if change == SetPermissions() else perform(change), as_json)
