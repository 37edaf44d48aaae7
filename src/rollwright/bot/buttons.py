"""The buttons under messages, and the action that each stands for.

A code starts with the room's era, since a restored campaign gives its numbers to other things.
"""

from hashlib import sha256
from typing import Any

from rollwright.actions.action import Action
from rollwright.actions.amendments import Amend
from rollwright.actions.log import ReadOwnLog
from rollwright.actions.requests import AnswerRequest, CloseRequest
from rollwright.bot.messages import Button, button
from rollwright.campaign.chat import room_of
from rollwright.campaign.log.reading import gms_number
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.hosting.seat import TableSeat


def for_request(era: str, number: int) -> tuple[Button, ...]:
    return (
        button("Answer", f"{era} answer {number}", is_main=True),
        button("GM: roll for the rest", f"{era} rest {number}"),
        button("GM: stop waiting", f"{era} close {number}"),
    )


def for_using(era: str, entry: int, who: str, effect: str) -> Button:
    code = f"{era} use {entry} {_mark(who)} {_mark(effect)}"
    return button(f"{who}: use {effect}", code, is_main=True)


def for_seeing(era: str, entry: int) -> Button:
    return button("GM: see it", f"{era} see {entry}")


def action_of(code: str, seat: TableSeat, state: State) -> Action[Any]:
    """A second press is refused by the action itself, since the first has changed the campaign."""
    era, *words = code.split(" ")
    match words if era == room_of(state.database).era else []:
        case ["answer", number] if not seat.is_gm:
            return AnswerRequest(int(number))
        case ["answer", _]:
            raise NotAllowedError('That button is for players. Press "roll for the rest".')
        case ["rest", number]:
            seat.must_be_gm("roll for the others")
            return AnswerRequest(int(number))
        case ["close", number]:
            return CloseRequest(int(number))
        case ["see", entry]:
            seat.must_be_gm("see a blind roll")
            own = gms_number(state.database, int(entry))
            return ReadOwnLog(after=own - 1, before=own + 1)
        case ["use", entry, whose, which]:
            for who in (each for each in state.characters.all() if _mark(each.name) == whose):
                for held in (*state.sheet(who).features, *state.effects_on(who.name)):
                    if _mark(held.name) == which:
                        return Amend(int(entry), who.name, held.name, secrets=not seat.is_gm)
    raise NotAllowedError("That button has been used, or no longer applies.")


def _mark(name: str) -> str:
    """A button's code has no room for two long names."""
    return sha256(name.encode()).hexdigest()[:12]
