"""The GM asks for a check, and each character answers when their player is ready."""

from msgspec.structs import replace

from rollwright.arguments import copied
from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import RequestClosed, Requested
from rollwright.campaign.play.rolls import attempt_by
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError, listed
from rollwright.rules.checks.attempt import Attempt, Circumstances
from rollwright.rules.checks.check import CheckOdds, odds_of_attempt
from rollwright.rules.checks.request import Request


def next_number(state: State) -> int:
    """That of its entry as players count, unless a request has had one as high."""
    about = [("kind", "request")]
    earlier = reading.page(state.database, about, size=1, secrets=True, newest=True)
    used = [each.fact.request.number for each in earlier if isinstance(each.fact, Requested)]
    return max([reading.latest(state.database, secrets=False), *used]) + 1


def open_request(state: State, number: int) -> Request:
    if request := state.requests.get(str(number)):
        return request
    raise NotAllowedError(
        f"Request {number} is not open: it has been answered or closed, or was never made."
    )


def stop_waiting_for(state: State, name: str) -> None:
    """Stop waiting for a character who is leaving the party."""
    for request in state.requests.all():
        if name in request.waiting:
            others = tuple(each for each in request.who if each != name)
            keep_or_close(state, replace(request, who=others))


def keep_or_close(state: State, request: Request) -> list[RequestClosed]:
    if request.waiting:
        state.requests.put(str(request.number), request)
    elif len(request.who) == 1:
        state.requests.delete(str(request.number))  # one check is its own verdict
    else:
        return [close(state, request)]
    return []


def odds_of_answer(state: State, request: Request, who: str, own: Circumstances) -> CheckOdds:
    character = state.character(who)
    if character.name not in request.waiting:
        did = "has already answered" if character.name in request.who else "was not asked"
        raise NotAllowedError(
            f"{character.name} {did}. The request waits for {listed(request.waiting)}."
        )
    ability = request.ability or own.ability
    attempt = copied(Attempt, own, who=who, skill=request.skills, ability=ability)
    attempt = attempt_by(state, character, attempt)
    return odds_of_attempt(attempt, request.dc, request.hidden_dc, request)


def close(state: State, request: Request) -> RequestClosed:
    state.requests.delete(str(request.number))
    return state.record(RequestClosed(request))
