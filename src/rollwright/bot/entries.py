"""What the channel shows. It is all drawn from the log as players see it, so it holds no secret."""

from collections.abc import Iterator

from msgspec import Struct

from rollwright.bot import buttons
from rollwright.bot.controls import PLAYER
from rollwright.bot.messages import Button, drawn, line_text, within_one
from rollwright.campaign.chat import room_of
from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import Amended, CheckMade, Requested, subjects_of
from rollwright.campaign.log.reading import Entry
from rollwright.campaign.play.second_chances import second_chances
from rollwright.campaign.state import State
from rollwright.errors import listed
from rollwright.present.wording.checks import check_verdict, notes_on
from rollwright.present.wording.log import fact_lines, offer_text
from rollwright.present.wording.requests import answer_line, request_line
from rollwright.rules.checks.request import Request
from rollwright.values.names import key

_SMALL = "-# "
_CLOSED = "This request is closed."
_MOST_OFFERED_TO = 25


class Post(Struct, frozen=True):
    """One entry, as the channel has it."""

    entry: int
    blocks: list[str]
    buttons: tuple[Button, ...] = ()
    request: int | None = None
    """The number of the open request whose card this is."""


def posts_between(state: State, after: int, last: int) -> list[Post]:
    state.is_gm = False
    entries = reading.page(
        state.database, (), size=last - after, secrets=False, newest=False, after=after
    )
    era = room_of(state.database).era
    return [_post(state, each, era) for each in entries]


def card_of(request: Request, era: str) -> tuple[str, tuple[Button, ...]]:
    """An open request, with the answers so far."""
    request = request.for_players()
    waiting = (f"Waiting for {listed(request.waiting)}. This is request {request.number}.",)
    lines = [request_line(request), waiting, *map(answer_line, request.answers)]
    return within_one(drawn([*lines], PLAYER)), buttons.for_request(era, request.number)


def closed_card(state: State, number: int) -> str:
    """A request to one character has no verdict, since the check itself is that."""
    for kind in ("verdict", "request"):
        about = [("kind", kind)]
        for entry in reading.page(state.database, about, size=50, secrets=False, newest=True)[::-1]:
            if subjects_of(entry.fact).request == number and not entry.undone:
                lines = [*fact_lines(entry.fact), (_CLOSED,)]
                return within_one(drawn([*lines], PLAYER))
    return _CLOSED


def _post(state: State, entry: Entry, era: str) -> Post:
    fact = entry.fact
    if isinstance(fact, Requested) and (request := state.requests.get(str(fact.request.number))):
        text, under = card_of(request, era)
        return Post(entry.id, [text], under, request.number)
    blocks, under = drawn([*fact_lines(fact)], PLAYER), ()
    if isinstance(fact, CheckMade | Amended):
        asides = filter(None, [check_verdict(fact.check), *notes_on(fact.check)])
        blocks += [_SMALL + line_text(each, PLAYER) for each in asides]
    if isinstance(fact, CheckMade) and fact.blind:
        under = (buttons.for_seeing(era, entry.id),)
    for offer, button in _offers(state, entry, era):
        blocks.append(_SMALL + line_text((offer,), PLAYER))
        under += (button,)
    return Post(entry.id, blocks, under)


def _offers(state: State, entry: Entry, era: str) -> Iterator[tuple[str, Button]]:
    """The optional effects that could still turn this entry's checks."""
    about = subjects_of(entry.fact)
    rolled = about.entry if isinstance(entry.fact, Amended) else entry.id
    for who in [*dict.fromkeys(each.who for each in about.checks)][:_MOST_OFFERED_TO]:
        character = state.characters.get(key(who))
        held = (*state.sheet(character).features, *state.effects_on(who)) if character else ()
        if (
            any(each.optional for each in held)
            and (found := second_chances(state, who)).entry == rolled
        ):
            for offer in found.offers:
                name = offer.effect.name
                text = f"{who} can use {name}: {offer_text(offer)}"
                yield text, buttons.for_using(era, rolled or 0, who, name)
