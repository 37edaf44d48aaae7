"""`completion`."""

import click
from click.shell_completion import get_completion_class

from rollwright.cli.framework import Command
from rollwright.cli.options import json_option
from rollwright.cli.output import print_json


@click.command("completion", cls=Command, examples=["completion bash >> ~/.bashrc"])
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@json_option
@click.pass_context
def completion_command(ctx: click.Context, shell: str, as_json: bool) -> None:
    """Print a script that makes Tab complete commands and skills."""
    completer = get_completion_class(shell)
    assert completer is not None
    script = completer(ctx.find_root().command, {}, "rollwright", "_ROLLWRIGHT_COMPLETE").source()
    if as_json:
        print_json({"shell": shell, "script": script})
    else:
        click.echo(script)
