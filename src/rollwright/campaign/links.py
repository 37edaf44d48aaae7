"""The secret links that let a browser or a program sit at the table."""

from collections.abc import Sequence
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal, TypeAlias

from msgspec import Struct

from rollwright.campaign.state import State
from rollwright.campaign.store import Store
from rollwright.errors import LimitError, UnknownNameError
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


class Links:
    """Links are no part of play: undo, exports and backups all leave them out."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Link]:
        """The GM's, each character's, and the open invitations. Missing ones are made."""
        with self._store.changing() as state:
            held = {(link.role, link.who) for link in _usable(state)}
            if ("gm", None) not in held:
                _add(state, "gm")
            for character in state.characters.all():
                if ("player", character.name) not in held:
                    _add(state, "player", character.name)
            return _usable(state)

    def tokens(self) -> set[str]:
        """Those that work now."""
        with self._store.reading() as state:
            return {token for token, _, _ in state.database.execute(_USABLE)}

    def tokens_of(self, who: Sequence[str], *, gm: bool, invitations: bool) -> list[str]:
        """Those of some characters, and perhaps the GM's and the invitations."""
        with self._store.reading() as state:
            names = {character.name for character in state.members(who)} if who else set()
        wanted = {"gm": gm, "invitation": invitations}
        return [link.token for link in self.all() if link.who in names or wanted.get(link.role)]

    def find(self, token: str) -> Link | None:
        with self._store.reading() as state:
            found = state.database.execute(f"{_USABLE} AND token = ?", (token,)).fetchone()
        return Link(*found) if found else None

    def invite(self) -> Link:
        """A link that builds one character, and then becomes that character's own."""
        with self._store.changing() as state:
            if sum(link.role == "invitation" for link in _usable(state)) == MOST_INVITATIONS:
                raise LimitError(f"At most {MOST_INVITATIONS} invitations can be open. Revoke one.")
            return _add(state, "invitation")

    def revoke(self, *tokens: str) -> list[Link]:
        """End these links at once. The GM and characters get new ones, which are returned."""
        with self._store.changing() as state:
            usable = {link.token: link for link in _usable(state)}
            if not usable.keys() >= set(tokens):
                raise UnknownNameError("That link does not work, so it needs no revoking.")
            ended = [usable[token] for token in dict.fromkeys(tokens)]
            state.database.executemany("DELETE FROM links WHERE token = ?", zip(tokens))
            return [_add(state, link.role, link.who) for link in ended if link.role != "invitation"]

    def hand_over(self, token: str, who: str, new_token: str | None) -> None:
        """Make an invitation the link of the character whom it built.

        A new token shuts out anyone else who opened the same invitation.
        """
        with self._store.changing() as state:
            changed = state.database.execute(
                "UPDATE OR IGNORE links SET role = 'player', character = ?, token = ? "
                "WHERE token = ? AND role = 'invitation'",
                (key(who), new_token or token, token),
            )
            if not changed.rowcount:
                raise UnknownNameError("This invitation is used up. Ask the GM for another.")


def forget_link(state: State, name: str) -> None:
    """Two characters who have had one name must never share a link."""
    state.database.execute("DELETE FROM links WHERE character = ?", (key(name),))


def _usable(state: State) -> list[Link]:
    order = "ORDER BY role = 'invitation', characters.place, links.rowid"
    return [Link(*row) for row in state.database.execute(f"{_USABLE} {order}")]


def _add(state: State, role: Role, who: str | None = None) -> Link:
    link = Link(token_urlsafe(_TOKEN_BYTES), role, who)
    values = (link.token, role, who and key(who))
    state.database.execute("INSERT INTO links VALUES (?, ?, ?)", values)
    return link
