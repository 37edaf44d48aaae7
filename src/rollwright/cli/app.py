"""The `rollwright` command."""

import click

from rollwright.cli.checks import check_command, contest_command
from rollwright.cli.dice import odds_command, roll_command
from rollwright.cli.framework import Group
from rollwright.cli.options import json_option
from rollwright.cli.output import print_json
from rollwright.cli.rulesets import rules_group
from rollwright.cli.sheets import sheet_group


@click.group(
    cls=Group,
    commands=[check_command, contest_command, roll_command, odds_command, sheet_group, rules_group],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Try: rollwright check +5 --dc 15. Each command's --help has more examples.",
)
@click.version_option(package_name="rollwright")
def app() -> None:
    """Skill checks for tabletop role-playing games, with the working and the exact odds."""


@app.command("completion", examples=["completion bash >> ~/.bashrc"])
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@json_option
def completion_command(shell: str, as_json: bool) -> None:
    """Print a script that makes Tab complete commands and skills."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer is not None
    script = completer(app, {}, "rollwright", "_ROLLWRIGHT_COMPLETE").source()
    if as_json:
        print_json({"shell": shell, "script": script})
    else:
        click.echo(script)
