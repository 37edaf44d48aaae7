"""What the API and the pages call the fields and the actions that the library names."""

from rollwright.errors import RollwrightError
from rollwright.remedies import Audience, Control
from rollwright.web.seat import TableSeat

_ACTIONS = {
    "Revise": ("sheet/set", "Change the sheet"),
    "effects.on": ("effects", "Party"),
    "party.add": ("party/add", "Add a character"),
    "projects.abandon": ("projects/status", "Abandon"),
    "projects.new": ("projects", "Start a project"),
    "projects.note": ("projects/note", "At check"),
    "projects.restart": ("projects/status", "Restart"),
    "projects.resume": ("projects/status", "Continue"),
    "projects.set": ("projects/set", "Change its terms"),
    "projects.work": ("projects/work", "Work on it"),
    "purse": ("purse", "Gain or spend"),
}
"""Each one's route, and its label on a page."""
_LABELS = {
    "ability": "Ability",
    "add": "Gain",
    "advantage": "Advantage",
    "bonus": "Bonus Die",
    "check": "Check",
    "dc": "DC",
    "force": "Overrule what is missing",
    "needs": "Needs",
    "plus": "Add",
    "secret": "Roll in secret",
    "template": "Template",
    "total": "Total",
    "uses": "Uses",
    "who": "Who",
}
_PLACES = {("projects.set", "have"): "Provide", ("projects.set", "helpers"): "Helpers"}
_ONLY_ON_THE_COMPUTER = ("path", "replace", "rules")


def _api_name(control: Control) -> str | None:
    if control.field in _ONLY_ON_THE_COMPUTER or control.action not in ("", *_ACTIONS):
        return None
    key = f'"{control.field}"' + (control.value and f": {control.value.lower()}")
    route = control.action and f"/api/{_ACTIONS[control.action][0]}"
    return f"{key} at {route}" if route and control.field else route or key


def _page_name(control: Control) -> str | None:
    if _api_name(control) is None:
        return None
    label = _ACTIONS[control.action][1] if control.action else _LABELS.get(control.field)
    label = _PLACES.get((control.action, control.field), label)
    return label and f'"{label}"'


def worded(error: RollwrightError, seat: TableSeat | None, *, on_a_page: bool = True) -> str:
    is_player = not (seat and seat.is_gm)
    return error.worded(Audience(_page_name if on_a_page else _api_name, is_player))
