"""What Discord calls the fields and the actions that the library names."""

from functools import partial

from rollwright.bot.commands import COMMANDS
from rollwright.remedies import Audience, Control

_COMMANDS = {
    "party.add": "import",
    "effects.on": "effect list",
    "projects.new": "project new",
    "projects.work": "project work",
    **{each: each for each in ("downtime", "purse", "undo", "redo")},
}


def audience(command: str | None, is_player: bool) -> Audience:
    """For the reader of a `command`'s reply."""
    return Audience(partial(_name, command), is_player)


def _name(asked: str | None, control: Control) -> str | None:
    command = COMMANDS.get(_COMMANDS.get(control.action, "") if control.action else asked or "")
    if command is None:
        return None
    option = next((each.name for each in command.options if each.field == control.field), None)
    if control.field and option is None:
        return None
    if not control.action:
        return f'the "{option}" option'
    return f"/{command.name}" + f' and its "{option}" option' * bool(option)


PLAYER = audience(None, is_player=True)
