"""What the command line calls the fields and the actions that the library names."""

from rollwright.remedies import Audience, Control

_FLAGS = {
    "class_name": "--class",
    "features": "--feature",
    "folder": "--to",
    "kinds": "--kind",
    "path": "--campaign",
    "sheets": "--sheet",
    "skills": "--skill",
    "tiers": "--tier",
    "to_level": "--to",
}
_COMMANDS = {
    "Campaign.from_export": "campaign import",
    "Revise": "sheet set",
    "discard_downtime": "downtime --discard",
    "effects.on": "effect list",
    "npcs.new": "npc new",
    "projects.resume": "project continue",
    "roll_many": "roll",
}
"""Any other has the library's name, as `projects.new` is `project new`."""


def flag_for(field: str) -> str:
    return _FLAGS.get(field, f"--{field.replace('_', '-')}")


def _name(control: Control) -> str:
    words = [flag_for(control.field)] if control.field else []
    words += [] if control.value in ("", "True") else [control.value]
    if not control.action:
        return " ".join(words)
    usual = control.action.lower().replace("s.", ".").replace(".", " ")
    return f'"{" ".join([_COMMANDS.get(control.action, usual), *words])}"'


TERMINAL = Audience(_name)
