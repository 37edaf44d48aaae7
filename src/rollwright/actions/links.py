"""The links that let a browser or a program sit at the table."""

from typing import Annotated

from msgspec import Struct

from rollwright.actions.action import ANY_LINK, GM, Action, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import About
from rollwright.campaign.links import (
    Link,
    LinkList,
    Renewals,
    Role,
    every_link,
    find_link,
    invite,
    revoke,
)
from rollwright.campaign.state import State
from rollwright.values.names import Texts, many


class Identity(Struct, frozen=True):
    """Whose seat this is."""

    role: Role
    who: str | None
    typed_dice: bool
    """Whether they may enter dice rolled by hand."""


class Identify(Query[Identity], frozen=True):
    """Say whose link this is."""

    open_to = ANY_LINK

    def run(self, state: State, actor: Actor) -> Identity:
        link = actor.link or Link("", "gm", None)
        return Identity(link.role, link.who, actor.is_gm or state.permissions.typed_dice)


class ListLinks(Action[LinkList], frozen=True):
    """See the links: the GM's, each character's, and the open invitations."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> LinkList:
        return every_link(state)


class FindLink(Query[Link | None], frozen=True):
    """Find the link that has a token, if it works."""

    token: Annotated[str, About("The secret part of a link.")]

    def run(self, state: State, actor: Actor) -> Link | None:
        return find_link(state, self.token)


class Invite(Action[Link], frozen=True):
    """Invite a player. The link builds one character, and then becomes that character's own."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> Link:
        return invite(state)


class Revoke(Action[Renewals], frozen=True):
    """Revoke links at once. The GM and the characters get new ones."""

    open_to = GM
    token: Annotated[Texts, About("The token of each link.")] = ()
    who: Annotated[Texts, About('The link of a character, or of the "party".', "WHO")] = ()
    gm: Annotated[bool, About("The GM's own link.")] = False
    invitations: Annotated[bool, About("Every open invitation.")] = False

    def run(self, state: State, actor: Actor) -> Renewals:
        names = {each.name for each in state.members(self.who)} if self.who else set()
        roles = {"gm": self.gm, "invitation": self.invitations}
        chosen = (each for each in every_link(state) if each.who in names or roles.get(each.role))
        return revoke(state, [*many(self.token), *(each.token for each in chosen)])
