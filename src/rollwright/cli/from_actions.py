"""Makes a command from an action. Its help and its options are the action's."""

from typing import Any

import click

from rollwright.actions.action import Action
from rollwright.arguments import arguments_of
from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import campaign_options, options_of, read_faces, stacked
from rollwright.cli.output import show
from rollwright.cli.who import perform


def command_for(
    action: type[Action[Any]], usage: str, /, *examples: str, summary: str = "", **fixed: object
) -> Command:
    """`usage` is the command's name and the fields that are typed with no flag.

    `[who]` and `[who=party]` can be left out, and `name...` takes several words.
    `fixed` fields are not offered.
    """
    name, *words = usage.split()
    fields = arguments_of(action)
    positional = {word.strip("[.]").partition("=")[0]: word for word in words}

    def run(as_json: bool, **given: Any) -> None:
        for field, word in positional.items():
            given[field] = " ".join(given[field]) if word.endswith("...") else given[field]
        given |= {"faces": read_faces(given["faces"])} if "faces" in given else {}
        show(perform(action(**given, **fixed)), as_json)

    arguments = (
        click.argument(
            field,
            type=int if fields[field].kinds == (int,) else str,
            nargs=-1 if word.endswith("...") else 1,
            required=not word.startswith("["),
            **_default_in(word),
            shell_complete=completion.BY_PLACEHOLDER.get(fields[field].about.placeholder),
        )
        for field, word in positional.items()
    )
    options = options_of(action, without=(*positional, *fixed, "rules"))  # the campaign has rules
    command = click.command(name, Command, help=summary or action.__doc__, examples=examples)
    return command(stacked(*arguments, options, campaign_options)(run))


def _default_in(word: str) -> dict[str, Any]:
    return {"default": word[:-1].partition("=")[2]} if "=" in word else {}
