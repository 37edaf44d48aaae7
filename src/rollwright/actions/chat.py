"""Seats for the members of a chat, and the table's channel there."""

from typing import Annotated

from msgspec import Struct

from rollwright.actions.action import ANY_LINK, GM, Action, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import About, ForPlayers
from rollwright.campaign import chat
from rollwright.campaign.links import Link, Role, every_link, invite
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.values.names import key

_Member = Annotated[int, About("The member.")]
_Asker = Annotated[int, ForPlayers("Whoever asks.")]


class Chair(Struct, frozen=True):
    """Where one member sits. It holds no token."""

    member: int
    role: Role | None
    """None once they have left."""
    who: str | None = None

    @classmethod
    def of(cls, member: int, link: Link) -> "Chair":
        return cls(member, link.role, link.who)


class Seating(Struct, frozen=True):
    chairs: tuple[Chair, ...]
    channel: int | None = None
    """It is given only if it is news, or was asked for."""
    wants_channel: bool = False
    """Whether the GM has yet to find the table a channel where the bot can post."""


class TakeSeat(Action[Seating], frozen=True):
    """Sit at the table with this link. The first GM to do so in a channel chooses that channel."""

    open_to = ANY_LINK
    member: _Asker
    channel: Annotated[int | None, ForPlayers("Where they asked, if the table could be there.")]

    def run(self, state: State, actor: Actor) -> Seating:
        assert actor.link is not None
        chat.seat(state, self.member, actor.link.token)
        chairs = (Chair.of(self.member, actor.link),)
        if not actor.is_gm or chat.room_of(state.database).channel:
            return Seating(chairs)
        if self.channel is None:
            return Seating(chairs, wants_channel=True)
        return Seating(chairs, ChooseChannel(self.channel).run(state, actor).channel)


class LeaveSeat(Action[Seating], frozen=True):
    """Give up your seat. Your link still works."""

    open_to = ANY_LINK
    member: _Asker

    def run(self, state: State, actor: Actor) -> Seating:
        chat.unseat(state, self.member)
        return Seating((Chair(self.member, None),))


class SeatMember(Action[Seating], frozen=True):
    """Seat a member, as a character or to import one."""

    open_to = GM
    member: _Member
    who: Annotated[str | None, About("Their character. With none, they can import one.", "WHO")] = (
        None
    )
    gm: Annotated[bool, About("Seat them as a GM, who sees every secret.")] = False

    def run(self, state: State, actor: Actor) -> Seating:
        if self.gm and self.who:
            raise NotAllowedError("A seat is the GM's or a player's.", Remedy("Leave out {gm}."))
        name = self.who and state.character(self.who).name
        links = [each for each in every_link(state) if (each.role == "gm") == self.gm]
        held = chat.link_of(state, self.member)
        if name or self.gm:
            link = next(each for each in links if key(each.who or "") == key(name or ""))
        else:
            link = held if held and held.role == "invitation" else invite(state)
        chat.seat(state, self.member, link.token)
        return Seating((Chair.of(self.member, link),))


class UnseatMember(Action[Seating], frozen=True):
    """Unseat a member. If they have a link, it still works until it is revoked."""

    open_to = GM
    member: _Member

    def run(self, state: State, actor: Actor) -> Seating:
        if chat.link_of(state, self.member) is None:
            raise NotAllowedError("That member has no seat, so nothing was changed.")
        return LeaveSeat(self.member).run(state, actor)


class ListSeats(Query[Seating], frozen=True):
    """See who is seated, and the table's channel."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> Seating:
        chairs = tuple(Chair.of(*each) for each in chat.seated(state).items())
        return Seating(chairs, chat.room_of(state.database).channel)


class ChooseChannel(Action[Seating], frozen=True):
    """Move the table to this channel, which will show all that the players can see."""

    open_to = GM
    channel: Annotated[int | None, About("None if the table cannot be there.")]

    def run(self, state: State, actor: Actor) -> Seating:
        if self.channel is None:
            raise NotAllowedError(
                f"The bot cannot post here. In a server's channel, give it {chat.PERMISSIONS}, "
                "and ask again."
            )
        if chat.room_of(state.database).channel != self.channel:
            chat.move_room(state.database, self.channel)
        return Seating((), self.channel)
