"""The secret links that let a browser or a program sit at the table."""

from collections.abc import Sequence
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal, TypeAlias

from msgspec import Struct

from rollwright.campaign.state import State
from rollwright.dice.parser import storable
from rollwright.errors import ForbiddenError, LimitError, NotAllowedError, UnknownNameError
from rollwright.values.names import key

Role: TypeAlias = Literal["gm", "player", "invitation"]

MOST_INVITATIONS = 20

_TOKEN_BYTES = 24

# A link outlives its character's leaving, unusable, so that undo brings it back.
_USABLE = """
    SELECT token, role, json_extract(characters.body, '$.name')
    FROM links LEFT JOIN characters ON characters.key = links.character
    WHERE (role != 'player' OR characters.key IS NOT NULL)
"""


class Link(Struct, frozen=True):
    """A secret that lets its holder sit at the table."""

    token: str
    role: Role
    who: str | None
    """The character, for a player."""

    @property
    def handle(self) -> str:
        """Tells it from other links, and gives nothing of the token away."""
        return sha256(self.token.encode()).hexdigest()[:12]

    def __repr__(self) -> str:
        return f"<Link {self.who or self.role}>"  # a traceback must not print the token


class LinkList(list[Link]):
    """The GM's link, each character's, and the open invitations."""


class Renewals(list[Link]):
    """The links that take the place of revoked ones."""


def new_token() -> str:
    return token_urlsafe(_TOKEN_BYTES)


def every_link(state: State) -> LinkList:
    """Missing ones are made. Links are no part of play: undo and backups leave them out."""
    held = {(link.role, link.who) for link in _usable(state)}
    if ("gm", None) not in held:
        _add(state, "gm")
    for character in state.characters.all():
        if ("player", character.name) not in held:
            _add(state, "player", character.name)
    return LinkList(_usable(state))


def working_tokens(state: State) -> set[str]:
    return {token for token, _, _ in state.database.execute(_USABLE)}


def find_link(state: State, token: str) -> Link | None:
    found = state.database.execute(f"{_USABLE} AND token = ?", (storable(token),)).fetchone()
    return Link(*found) if found else None


def working_link(state: State, token: str) -> Link:
    if link := find_link(state, token):
        return link
    raise ForbiddenError("This link no longer works. Ask the GM for yours.")


def make_gms_link(state: State, token: str) -> None:
    """For a link that was handed out before there was a campaign. Any newer one stands."""
    if not any(link.role == "gm" for link in _usable(state)):
        state.database.execute("INSERT INTO links VALUES (?, 'gm', NULL)", (token,))


def invite(state: State) -> Link:
    if sum(link.role == "invitation" for link in _usable(state)) == MOST_INVITATIONS:
        raise LimitError(f"At most {MOST_INVITATIONS} invitations can be open. Revoke one.")
    return _add(state, "invitation")


def revoke(state: State, tokens: Sequence[str]) -> Renewals:
    usable = {link.token: link for link in _usable(state)}
    if not usable.keys() >= set(tokens):
        raise UnknownNameError("That link does not work, so it needs no revoking.")
    ended = [usable[token] for token in dict.fromkeys(tokens)]
    state.database.executemany("DELETE FROM links WHERE token = ?", zip(tokens))
    return Renewals(_add(state, link.role, link.who) for link in ended if link.role != "invitation")


def hand_over(state: State, token: str, who: str, own_token: str | None) -> None:
    """Make an invitation the link of the character whom it built.

    A new token shuts out anyone else who opened the same invitation.
    """
    changed = state.database.execute(
        "UPDATE OR IGNORE links SET role = 'player', character = ?, token = ? WHERE token = ?",
        (key(who), own_token or token, token),
    )
    if not changed.rowcount:
        raise NotAllowedError("That token is taken. Make another at random.")


def forget_link(state: State, name: str) -> None:
    """Two characters who have had one name must never share a link."""
    state.database.execute("DELETE FROM links WHERE character = ?", (key(name),))


def set_link_aside(state: State, name: str, joining: str) -> None:
    """While a character's `joining` is undone, their link is nobody's, whoever has the name."""
    _refile(state, key(name), f"{key(name)} {joining}")


def take_link_back(state: State, name: str, joining: str) -> None:
    forget_link(state, name)
    _refile(state, f"{key(name)} {joining}", key(name))


def _refile(state: State, old: str, new: str) -> None:
    state.database.execute(
        "UPDATE OR REPLACE links SET character = ? WHERE character = ?", (new, old)
    )


def _usable(state: State) -> list[Link]:
    order = "ORDER BY role = 'invitation', characters.place, links.rowid"
    return [Link(*row) for row in state.database.execute(f"{_USABLE} {order}")]


def _add(state: State, role: Role, who: str | None = None) -> Link:
    link = Link(new_token(), role, who)
    values = (link.token, role, who and key(who))
    state.database.execute("INSERT INTO links VALUES (?, ?, ?)", values)
    return link
