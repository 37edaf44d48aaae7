"""What the table's channel has yet to be shown. Nothing here touches the network."""

from msgspec import Struct
from msgspec.structs import replace

from rollwright.bot.entries import Post, card_of, closed_card, posts_between
from rollwright.bot.messages import MOST_LETTERS, Message, length, messages_of
from rollwright.campaign.chat import Card, Room, is_behind, keep_room, room_of
from rollwright.campaign.log.reading import latest
from rollwright.campaign.state import State
from rollwright.campaign.store import Store
from rollwright.errors import counted

MOST_BEHIND = 500
UNPOSTED = 0
"""In place of the number of a message that Discord refused."""

_BATCH = 40


class Delivery(Struct, frozen=True):
    """New messages for the channel, or a change to a request's card."""

    room: Room
    """As it stood when this was drawn."""
    messages: list[Message]
    nonce: str = ""
    """Discord drops a message that it has just had with the same one."""
    last: int | None = None
    """The last entry that it shows."""
    request: int | None = None
    editing: int | None = None
    """The message that it takes the place of."""


def is_waiting(store: Store) -> bool:
    """It only reads, so that an idle table writes nothing."""
    with store.reading() as state:
        room = room_of(state.database)
        return is_behind(state.database) or bool(room.channel and _for_a_card(state, room))


def next_delivery(store: Store) -> Delivery | None:
    with store.changing() as state:
        room, newest = room_of(state.database), latest(state.database, secrets=False)
        if room.channel is None or room.shown >= newest:
            return _for_a_card(state, room) if room.channel else None
        if room.sending is None and newest - room.shown > MOST_BEHIND:
            skipped = counted(newest - room.shown - _BATCH, "entry", "entries")
            text = f"{skipped} came too fast, or while the bot was away. The web table has them."
            return Delivery(room, [Message(text)], _nonce(room), newest - _BATCH)
        posts = posts_between(state, room.shown, room.sending or min(newest, room.shown + _BATCH))
        posts = posts if room.sending else _together(posts)
        keep_room(state.database, room := replace(room, sending=posts[-1].entry))
        blocks = [block for each in posts for block in each.blocks]
        messages = messages_of(blocks, posts[-1].buttons)
        return Delivery(room, messages, _nonce(room), posts[-1].entry, posts[-1].request)


def delivered(store: Store, delivery: Delivery, message: int | None) -> None:
    """`message` is the one that now shows its request, if any does."""
    with store.changing() as state:
        room = room_of(state.database)
        if room.channel != delivery.room.channel:  # the table has moved meanwhile
            return
        if delivery.last is not None and room.shown == delivery.room.shown:
            room = replace(room, shown=delivery.last, sending=None)
        if delivery.request is not None:
            cards = {
                number: each for number, each in room.cards.items() if number != delivery.request
            }
            if message is not None and delivery.messages[-1].buttons:
                cards[delivery.request] = Card(message, delivery.messages[-1].text)
            room = replace(room, cards=cards)
        keep_room(state.database, room)


def not_shown(store: Store, claimed: Room) -> None:
    """Goes back to the room as it was before a public reply that never arrived."""
    with store.changing() as state:
        if (room := room_of(state.database)).era == claimed.era:
            keep_room(state.database, replace(room, shown=claimed.shown, sending=None))


def _together(posts: list[Post]) -> list[Post]:
    """As many as one message holds. Buttons end it, and a card is by itself."""
    size = 0
    for place, post in enumerate(posts):
        size += sum(length(block) + 1 for block in post.blocks)
        if place and (size > MOST_LETTERS or post.request or posts[place - 1].buttons):
            return posts[:place]
    return posts


def _nonce(room: Room) -> str:
    """A restored campaign numbers its entries anew, and so has another era."""
    return f"{room.era}-{room.channel}-{room.shown}"


def _for_a_card(state: State, room: Room) -> Delivery | None:
    """A request that an undo opens again, or that is older than the channel, gets a new card."""
    requests = {each.number: each for each in state.requests.all()}
    for number, card in room.cards.items():
        if number not in requests:
            closed = Message(closed_card(state, number))
            return Delivery(room, [closed], request=number, editing=card.message)
    for number, request in requests.items():
        message, old = Message(*card_of(request, room.era)), room.cards.get(number)
        if old is None:
            return Delivery(room, [message], f"{_nonce(room)}-{number}", request=number)
        if old.text != message.text:
            return Delivery(room, [message], request=number, editing=old.message)
    return None
