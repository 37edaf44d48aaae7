"""`campaign ...`."""

import click

from rollwright.actions.campaign import Campaign
from rollwright.actions.settings import Rename
from rollwright.cli import completion
from rollwright.cli.framework import CommandGroup
from rollwright.cli.from_actions import command_for
from rollwright.cli.options import campaign_options
from rollwright.cli.output import announce, standard_output
from rollwright.cli.progress import progress
from rollwright.cli.who import campaign_path, open_store


@click.group("campaign", cls=CommandGroup)
def campaign_group() -> None:
    """Start, back up, restore, export or import a campaign."""


@campaign_group.command(
    "new", examples=["campaign new --rules d20-plus --campaign tuesday.rollwright"]
)
@click.option(
    "--rules",
    required=True,
    metavar="RULES",
    help="A built-in ruleset or a ruleset file. The campaign keeps a copy.",
    shell_complete=completion.rulesets,
)
@click.option("--name", default="", metavar="NAME", help="What the web table calls it.")
@campaign_options
def new_command(rules: str, name: str, as_json: bool) -> None:
    """Start a campaign in a new file."""
    with Campaign.new(campaign_path(), rules, name=name) as campaign:
        rules = campaign.rules.name
    text = f'Started {campaign.path}, playing {rules}. Add characters with "party add".'
    announce(text, {"file": str(campaign.path), "rules": rules}, as_json)


campaign_group.add_command(command_for(Rename, "rename name...", "campaign rename The Sunken Bell"))


@campaign_group.command("backup", examples=["campaign backup before-the-dragon.rollwright"])
@click.argument("file", shell_complete=completion.files)
@campaign_options
def backup_command(file: str, as_json: bool) -> None:
    """Write a whole copy to a new file. It is safe during play."""
    Campaign(open_store()).backup(file, progress=progress.reach)
    announce(f"Backed up to {file}.", {"file": file}, as_json)


@campaign_group.command("restore", examples=["campaign restore last-week.rollwright"])
@click.argument("file", shell_complete=completion.files)
@campaign_options
def restore_command(file: str, as_json: bool) -> None:
    """Go back to a backup or an export. What it replaces is kept beside it."""
    path = campaign_path()
    kept = Campaign.restore(file, path)
    text = f"Restored {path} from {file}." + (f" What it replaced is in {kept}." if kept else "")
    announce(text, {"file": path, "kept": kept and str(kept)}, as_json)


@campaign_group.command("export", examples=["campaign export everything.json"])
@click.argument("file", default="-", shell_complete=completion.files)
@campaign_options
def export_command(file: str, as_json: bool) -> None:
    """Write everything as JSON, secrets included.

    With no FILE, it goes to standard output.
    """
    if file == "-":
        Campaign(open_store()).export(standard_output(), progress=progress.reach)
    else:
        Campaign(open_store()).export(file, progress=progress.reach)
        announce(f"Exported to {file}. It holds secret rolls too.", {"file": file}, as_json)


@campaign_group.command("import", examples=["campaign import old.json --campaign old.rollwright"])
@click.argument("file", shell_complete=completion.files)
@campaign_options
def import_command(file: str, as_json: bool) -> None:
    """Make a new campaign file from an export."""
    with Campaign.from_export(file, campaign_path(), progress=progress.reach) as campaign:
        announce(f"Imported {file} as {campaign.path}.", {"file": str(campaign.path)}, as_json)
