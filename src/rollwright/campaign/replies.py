"""Remembers replies, so that a request which is sent again is carried out only once."""

from collections.abc import Callable
from hashlib import sha256
from time import time

from msgspec import Struct

from rollwright.arguments import wrong_type
from rollwright.campaign.links import working_link
from rollwright.campaign.store import Store
from rollwright.errors import NotAllowedError

KEPT_SECONDS = 24 * 60 * 60


class Reply(Struct, frozen=True):
    """The answer to something that is done only once."""

    text: str
    repeated: bool = False
    """Whether it had been done before, so that nothing was done now."""


def once(store: Store, token: str, key: str, request: bytes, act: Callable[[], str]) -> Reply:
    """The change and its reply are saved together. A refusal is not remembered."""
    asked, whose = sha256(request).digest(), sha256(f"{token} {key}".encode()).digest()
    with store.changing() as state:
        if token:
            working_link(state, token)  # a revoked link gets no reply
        database, now = state.database, time()
        database.execute("DELETE FROM replies WHERE at < ?", (now - KEPT_SECONDS,))
        query = "SELECT request, reply FROM replies WHERE key = ?"
        if earlier := database.execute(query, (whose,)).fetchone():
            if earlier[0] != asked:
                raise NotAllowedError("This key was used for a different request. Use a new key.")
            return Reply(bytes(earlier[1]).decode(), repeated=True)
        if not isinstance(reply := act(), str):
            raise wrong_type("act()", reply, "text, as `describe` does")
        database.execute(
            "REPLACE INTO replies VALUES (?, ?, ?, ?)", (whose, now, asked, reply.encode())
        )
        return Reply(reply)
