"""What the channel shows. It is all drawn from the log as players see it, so it holds no secret."""

from collections.abc import Iterator

from msgspec import Struct

from rollwright.bot import buttons
from rollwright.bot.controls import PLAYER
from rollwright.bot.messages import Button, drawn, line_text, within_one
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
    return [_post(state, each) for each in entries]


def card_of(request: Request) -> tuple[str, tuple[Button, ...]]:
    """An open request, with the answers so far."""
    request = request.for_players()
    waiting = (f"Waiting for {listed(request.waiting)}.",)
    lines = [request_line(request), waiting, *map(answer_line, request.answers)]
    return within_one(drawn([*lines], PLAYER)), buttons.for_request(request.number)


def closed_card(state: State, number: int) -> str:
    """A request to one character has no verdict, since the check itself is that."""
    for kind in ("verdict", "request"):
        about = [("kind", kind)]
        for entry in reading.page(state.database, about, size=50, secrets=False, newest=True)[::-1]:
            if subjects_of(entry.fact).request == number and not entry.undone:
                lines = [*fact_lines(entry.fact), ("This request is closed.",)]
                return within_one(drawn([*lines], PLAYER))
    return "This request is closed."


def _post(state: State, entry: Entry) -> Post:
    fact = entry.fact
    if isinstance(fact, Requested) and (request := state.requests.get(str(fact.request.number))):
        text, pressed = card_of(request)
        return Post(entry.id, [text], pressed, request.number)
    blocks, pressed = drawn([*fact_lines(fact)], PLAYER), ()
    if isinstance(fact, CheckMade | Amended):
        asides = filter(None, [check_verdict(fact.check), *notes_on(fact.check)])
        blocks += [_SMALL + line_text(each, PLAYER) for each in asides]
    if isinstance(fact, CheckMade) and fact.blind:
        pressed = (buttons.for_seeing(entry.id),)
    for offer, button in _offers(state, entry):
        blocks.append(_SMALL + line_text((offer,), PLAYER))
        pressed += (button,)
    return Post(entry.id, blocks, pressed)


def _offers(state: State, entry: Entry) -> Iterator[tuple[str, Button]]:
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
                yield text, buttons.for_using(rolled or 0, who, name)
