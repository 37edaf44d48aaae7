"""Who sits at the table through a chat, and how much of the log its channel has been shown.

Like links, none of this is part of play: undo, backups and exports leave it out.
"""

import sqlite3
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from rollwright.campaign.links import Link, find_link
from rollwright.campaign.log.reading import latest
from rollwright.campaign.state import State
from rollwright.campaign.storage.records import decode, encode

PERMISSIONS = "the permissions View Channel and Send Messages (or Send Messages in Threads)"


class Card(Struct, frozen=True):
    """The message that shows an open request."""

    message: int
    text: str
    """What it says now."""


class Room(Struct, frozen=True):
    """Entries are numbered as players count them."""

    channel: int | None = None
    shown: int = 0
    """The last entry that the channel has had."""
    sending: int | None = None
    """The last entry of a message that is on its way. If it must be sent again, it ends there."""
    cards: dict[int, Card] = {}
    """By the number of the request. One that a restore has orphaned is under a negative number."""
    era: str = ""
    """It is new when the first channel is chosen, and after each restore."""
    commands: str = ""
    """Stands for the commands that the chat was last told of."""


def room_of(database: sqlite3.Connection) -> Room:
    found = database.execute("SELECT body FROM room").fetchone()
    room: Room = decode(found[0], Room) if found else Room()
    return room


def keep_room(database: sqlite3.Connection, room: Room) -> None:
    database.execute("REPLACE INTO room VALUES (1, ?)", (encode(room),))


def move_room(database: sqlite3.Connection, channel: int) -> None:
    """The first channel is shown what happens from now on. A later one goes on from the last."""
    room = room_of(database)
    room = room if room.channel else _afresh(database, room)
    keep_room(database, replace(room, channel=channel, sending=None, cards={}))


def _afresh(database: sqlite3.Connection, room: Room) -> Room:
    return replace(room, shown=latest(database, secrets=False), sending=None, era=token_hex(8))


def is_behind(database: sqlite3.Connection) -> bool:
    room = room_of(database)
    return room.channel is not None and room.shown < latest(database, secrets=False)


def link_of(state: State, member: int) -> Link | None:
    query = "SELECT token FROM seats WHERE member = ?"
    found = state.database.execute(query, (str(member),)).fetchone()
    return find_link(state, found[0]) if found else None


def seat(state: State, member: int, token: str) -> None:
    state.database.execute("REPLACE INTO seats VALUES (?, ?)", (str(member), token))


def unseat(state: State, member: int) -> None:
    state.database.execute("DELETE FROM seats WHERE member = ?", (str(member),))


def seated(state: State) -> dict[int, Link]:
    rows = state.database.execute("SELECT member, token FROM seats ORDER BY rowid").fetchall()
    return {int(member): link for member, token in rows if (link := find_link(state, token))}


def carry_over(current: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    """Going back to a backup keeps the seats and the channel."""
    restored.executemany("INSERT INTO seats VALUES (?, ?)", current.execute("SELECT * FROM seats"))
    room = room_of(current)
    orphans = {-place: card for place, card in enumerate(room.cards.values(), 1)}
    keep_room(restored, replace(_afresh(restored, room), cards=orphans))
