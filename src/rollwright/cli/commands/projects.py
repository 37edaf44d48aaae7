"""`project ...` and `downtime`."""

from typing import Any

import click

from rollwright.cli import completion
from rollwright.cli.framework import Command, CommandGroup
from rollwright.cli.options import (
    Decorator,
    campaign_options,
    circumstance_options,
    dice_options,
    read_faces,
    stacked,
    timing_options,
)
from rollwright.cli.output import show
from rollwright.cli.who import open_campaign
from rollwright.present.wording.projects import listing_json, listing_report
from rollwright.values.names import PARTY

_name = click.argument("name", shell_complete=completion.projects)

_terms = stacked(
    click.option(
        "--check", metavar="SKILL", help="What is rolled.", shell_complete=completion.skills
    ),
    click.option(
        "--ability", metavar="A", help="The ability to use.", shell_complete=completion.abilities
    ),
    click.option("--total", type=int, metavar="T", help="The progress to reach."),
    click.option("--cost", metavar="MONEY", help="The cost of one check."),
    timing_options,
    click.option(
        "--needs",
        metavar="THING",
        multiple=True,
        callback=lambda ctx, param, given: [each for each in given if each] if given else None,
        help="A tool, material or place that it needs. Repeatable.",
    ),
    click.option("--crew", type=int, metavar="N", help="The helpers that it needs."),
    click.option("--consecutive/--breaks", default=None, help="Forbid or allow breaks."),
    click.option("--deadline", metavar="SPAN", help="The working time allowed; 0 for none."),
    click.option("--have", metavar="THING", multiple=True, help="It has this. Repeatable."),
)


def _worker(help_text: str, *, required: bool = False) -> Decorator:
    return click.option(
        "--who",
        required=required,
        metavar="WHO",
        help=help_text,
        shell_complete=completion.characters,
    )


@click.group("project", cls=CommandGroup)
def project_group() -> None:
    """Start, work on and follow long projects."""


@project_group.command(
    "new",
    examples=[
        "project new plate --who Brann --template plate-armor --have forge",
        "project new wall --who Brann --check construction --ability str --total 200 --crew 3",
    ],
)
@click.argument("name")
@_worker("Who works on it and pays for it.", required=True)
@click.option("--template", metavar="T", help="Start from one of the ruleset's templates.")
@_terms
@click.option("--helpers", type=int, default=0, metavar="N", help="The helpers that it has.")
@campaign_options
def new_command(name: str, as_json: bool, **options: Any) -> None:
    """Start a project."""
    projects = open_campaign().projects
    show(projects.show(projects.new(name, **options).name), as_json)


@project_group.command("set", examples=["project set armor --have forge --helpers 2"])
@_name
@_worker("Hand it to this character.")
@_terms
@click.option("--lack", metavar="THING", multiple=True, help="It no longer has this. Repeatable.")
@click.option("--helpers", type=int, metavar="N", help="The helpers that it has.")
@campaign_options
def set_command(name: str, as_json: bool, **options: Any) -> None:
    """Say what a project has, or change its terms."""
    show(open_campaign().projects.set(name, **options), as_json)


@project_group.command("work", examples=["project work armor", "project work armor --faces 20,12"])
@_name
@_worker("Another character takes this turn.")
@click.option("--note", metavar="TEXT", help="A note for the ledger.")
@circumstance_options
@dice_options
@campaign_options
def work_command(name: str, faces: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Make one check: pay its cost, spend its time, add its total."""
    show(open_campaign().projects.work(name, faces=read_faces(faces), **options), as_json)


@project_group.command("show", examples=["project show armor"])
@_name
@campaign_options
def show_command(name: str, as_json: bool) -> None:
    """Show progress, the ledger, and a forecast of the rest."""
    show(open_campaign().projects.show(name), as_json)


@project_group.command("list", examples=["project list"])
@campaign_options
def list_command(as_json: bool) -> None:
    """List the projects."""
    show(open_campaign().projects.all(), as_json, (listing_json, listing_report))


@project_group.command("note", examples=["project note armor 'The breastplate cracks'"])
@_name
@click.argument("text", nargs=-1, required=True)
@click.option("--check", type=int, metavar="N", help="Which check, if not that one.")
@campaign_options
def note_command(name: str, text: tuple[str, ...], check: int | None, as_json: bool) -> None:
    """Say what the latest setback or breakthrough was."""
    show(open_campaign().projects.note(name, " ".join(text), check=check), as_json)


def _add_status_command(word: str, method: str, summary: str, example: str = "armor") -> None:
    @project_group.command(word, help=summary, examples=[f"project {word} {example}"])
    @_name
    @campaign_options
    def command(name: str, as_json: bool) -> None:
        show(getattr(open_campaign().projects, method)(name), as_json)


_add_status_command("pause", "pause", "Set a project aside, so that downtime passes it by.")
_add_status_command("continue", "resume", "Take a project up again where it stood.", "map")
_add_status_command("restart", "restart", "Set progress back to 0. Gold and time stay spent.")
_add_status_command("abandon", "abandon", "Give a project up.")


@click.command(
    "downtime",
    cls=Command,
    examples=["downtime 3w", "downtime 4d --project armor", "downtime --resume"],
)
@click.argument("span", nargs=-1)
@click.option("--resume", is_flag=True, help="Spend the time that was left, in place of SPAN.")
@click.option("--discard", is_flag=True, help="Drop the time that was left.")
@click.option(
    "--project", metavar="NAME", help="Only this project.", shell_complete=completion.projects
)
@_worker("Only this character's time.")
@dice_options
@campaign_options
def downtime_command(
    span: tuple[str, ...],
    discard: bool,
    who: str | None,
    faces: tuple[str, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Give every active project some time.

    A character works on one project at a time. After a setback, a breakthrough or a block, they
    keep the time that they could not use.
    """
    if bool(span) + options["resume"] + discard != 1:
        raise click.UsageError("Give one of a SPAN such as 3d, --resume and --discard.")
    if discard and (options["project"] or faces):
        raise click.UsageError("Time left belongs to a character. Name one with --who.")
    campaign, who = open_campaign(), who or PARTY
    if discard:
        show(campaign.discard_downtime(who), as_json)
    else:
        given = " ".join(span) or None
        show(campaign.downtime(given, who=who, faces=read_faces(faces), **options), as_json)
