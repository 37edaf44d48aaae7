"""`project ...` and `downtime`."""

from typing import Any

import click

from rollwright.actions import project_terms, projects
from rollwright.actions.downtime import DiscardDowntime, FindDowntimeOdds, PassDowntime
from rollwright.actions.planning import OrderQueue
from rollwright.arguments import copied
from rollwright.cli import completion
from rollwright.cli.framework import Command, CommandGroup
from rollwright.cli.from_actions import command_for
from rollwright.cli.options import campaign_options, options_of, read_faces
from rollwright.cli.output import show
from rollwright.cli.who import perform

_STATUS_CHANGES = {
    "pause armor": "Set a project aside, so that downtime passes it by.",
    "continue map": "Take a project up again where it stood.",
    "restart armor": "Set progress back to 0. Gold and time stay spent.",
    "abandon armor": "Give a project up.",
}


@click.command(
    "new",
    Command,
    examples=[
        "project new plate --who Brann --template plate-armor --have forge",
        "project new wall --who Brann --check construction --ability str --total 200 --crew 3",
        "project new dam --who Brann,Wren --check athletics --total 200 --budget 300gp --pay fund",
    ],
)
@click.argument("name")
@options_of(project_terms.StartProject)
@campaign_options
def new_command(as_json: bool, **given: Any) -> None:
    """Start a project."""
    started = perform(project_terms.StartProject(**given))
    show(perform(projects.ShowProject(started.name)), as_json)


@click.command("queue", Command, examples=["project queue Brann", "project queue Brann map armor"])
@click.argument("who", shell_complete=completion.BY_PLACEHOLDER["WHO"])
@click.argument(
    "first", metavar="[PROJECT]...", nargs=-1, shell_complete=completion.BY_PLACEHOLDER["PROJECT"]
)
@campaign_options
def queue_command(who: str, first: tuple[str, ...], as_json: bool) -> None:
    """Show the order of a character's projects, or put the named ones first."""
    show(perform(OrderQueue(who, first)), as_json)


def _status_command(example: str, summary: str) -> Command:
    word = example.split()[0]
    change = projects.ChangeStatus
    return command_for(change, f"{word} name", f"project {example}", summary=summary, action=word)


project_group = CommandGroup(
    "project",
    [
        new_command,
        command_for(
            project_terms.ChangeProject,
            "set name",
            "project set armor --have forge --helpers 2",
            "project set map --join Wren --skill-for Wren=investigation --pay fund",
        ),
        command_for(
            projects.WorkOnProject,
            "work name",
            "project work armor",
            "project work armor --faces 20,12",
        ),
        command_for(projects.ShowProject, "show name", "project show armor"),
        command_for(projects.ListProjects, "list", "project list"),
        command_for(projects.AddNote, "note name note...", "project note armor 'The plate cracks'"),
        queue_command,
        command_for(project_terms.SaveTemplate, "save name", "project save map --template atlas"),
        *(_status_command(*each) for each in _STATUS_CHANGES.items()),
    ],
    help="Start, work on and follow long projects.",
)


@click.command(
    "downtime",
    Command,
    examples=[
        "downtime 3w",
        "downtime 4d --project armor",
        "downtime --resume",
        "downtime 2w --odds",
    ],
)
@click.argument("span", nargs=-1)
@click.option("--discard", is_flag=True, help="Discard the characters' unused downtime.")
@click.option(
    "--odds", is_flag=True, help="Show the odds of finishing each project; spend nothing."
)
@options_of(PassDowntime)
@campaign_options
def downtime_command(
    span: tuple[str, ...], discard: bool, odds: bool, as_json: bool, **given: Any
) -> None:
    """Give every active project some time, and move the calendar.

    A character works on one project at a time. After a setback, a breakthrough or a block, they
    keep the time that they could not use.
    """
    if bool(span) + given["resume"] + discard != 1:
        raise click.UsageError(
            "Give exactly one of these: a SPAN such as 3d, --resume or --discard."
        )
    if discard and (given["project"] or given["faces"]):
        raise click.UsageError("Time left belongs to a character. Name one with --who.")
    if odds and (discard or given["faces"] or given["seed"] is not None):
        raise click.UsageError(
            "--odds rolls nothing and changes nothing. Leave out the dice and --discard."
        )
    if odds:
        show(
            perform(copied(FindDowntimeOdds, PassDowntime(" ".join(span) or None, **given))),
            as_json,
        )
    elif discard:
        show(perform(DiscardDowntime(given["who"])), as_json)
    else:
        given["faces"] = read_faces(given["faces"])
        show(perform(PassDowntime(" ".join(span) or None, **given)), as_json)
