"""What the API and the pages call the fields and the actions that the library names."""

from rollwright.errors import RollwrightError
from rollwright.hosting.seat import TableSeat
from rollwright.remedies import Audience, Control

_ROUTES = {
    "Revise": "sheet/set",
    "effects.on": "effects",
    "npcs.new": "npcs",
    "party.add": "party/import",
    "projects.abandon": 'projects/status with "action": "abandon"',
    "projects.new": "projects",
    "projects.note": "projects/note",
    "projects.restart": 'projects/status with "action": "restart"',
    "projects.resume": 'projects/status with "action": "continue"',
    "projects.set": "projects/set",
    "projects.work": "projects/work",
    "purse": "purse",
    "undo": "undo",
}
_ON_PAGES = {
    "Revise features": '"Features" on the sheet',
    "npcs.new": '"Add an NPC" on the NPCs page',
    "malus": '"Malus Die"',
    "passive": '"Passive"',
    "reroll": '"Roll the check die again"',
    "use": '"Use"',
    "Revise tiers": '"Choose a tier"',
    "budget": '"Budget"',
    "cost": '"One check costs"',
    "duration": '"Should last"',
    "item_price": '"The item sells for"',
    "party.add replace": '"Add characters" on the Party page',
    "undo": '"Undo" above the log',
    "ability": '"Ability"',
    "add": '"Gain"',
    "advantage": '"Advantage"',
    "bonus": '"Bonus Die"',
    "check": '"Check"',
    "dc": '"DC"',
    "force": '"Overrule what is missing" in the options',
    "needs": '"Needs"',
    "party.add": '"Add characters" on the Party page',
    "plus": '"Add"',
    "projects.abandon": '"Abandon"',
    "projects.new": '"Start a project" on the Projects page',
    "projects.note check": '"At check"',
    "projects.restart": '"Restart"',
    "projects.resume": '"Continue" on the project\'s page',
    "projects.set have": '"Provide" on the project\'s page',
    "projects.set helpers": '"Helpers", under "Change its terms" on the project\'s page',
    "projects.set pay": '"Change its terms" on the project\'s page',
    "give": '"Amount"',
    "to": '"To"',
    "projects.set who": '"Change its terms" on the project\'s page',
    "projects.work": '"Work on it"',
    "purse add": '"Gain or spend" on the character\'s page',
    "replace": '"Replace one of that name"',
    "secret": '"Roll in secret"',
    "template": '"Template"',
    "total": '"Total"',
    "uses": '"Uses"',
    "who": '"Who"',
}
"""By a control's action and its field."""
_ONLY_ON_THE_COMPUTER = ("path", "rules")


def _api_name(control: Control) -> str | None:
    if control.field in _ONLY_ON_THE_COMPUTER or control.action not in ("", *_ROUTES):
        return None
    key = f'"{control.field}"' + (control.value and f": {control.value.lower()}")
    route = control.action and f"/api/{_ROUTES[control.action]}"
    return f"{key} at {route}" if route and control.field else route or key


def _page_name(control: Control) -> str | None:
    return _ON_PAGES.get(f"{control.action} {control.field}".strip())


def worded(error: RollwrightError, seat: TableSeat | None, *, on_a_page: bool = True) -> str:
    is_player = not (seat and seat.is_gm)
    if not on_a_page:
        return error.worded(Audience(_api_name, is_player))
    place = "" if error.position is None else f" Look at character {error.position + 1}."
    return error.sentences(Audience(_page_name, is_player)) + place
