"""Who is acting: the holder of a link, or the program that opened the campaign's file."""

from collections.abc import Iterable
from functools import partial
from typing import cast

from msgspec import Struct

from rollwright.campaign.links import Link
from rollwright.campaign.log.facts import AnyFact, for_players
from rollwright.campaign.log.reading import players_number
from rollwright.campaign.permissions import PERMISSIONS, Permission
from rollwright.campaign.state import State
from rollwright.dice.sources import Seed, Source, source_for
from rollwright.errors import ForbiddenError
from rollwright.results import numbered
from rollwright.values.names import Texts, key, many
from rollwright.values.numbers import typed_faces, whole_number


class Actor(Struct, frozen=True):
    link: Link | None = None

    @property
    def is_gm(self) -> bool:
        return self.link is None or self.link.role == "gm"

    def must_be_gm(self, deed: str) -> None:
        if not self.is_gm:
            raise ForbiddenError(f"Only the GM can {deed}. Ask them.")

    def must_be_allowed(self, state: State, permission: Permission) -> None:
        if not (self.is_gm or getattr(state.permissions, permission)):
            raise ForbiddenError(
                f"At this table, players do not {PERMISSIONS[permission]}. Ask the GM."
            )

    def own_character(self, state: State, who: int | Texts | None) -> str | None:
        """A player's character. It is refused if `who` names anyone else."""
        own = self.link.who if self.link else None
        if any(whole_number(name) is not None for name in many(who)):
            self.must_be_gm("roll a bare bonus")
        if state.is_fund(who):
            self.must_be_gm("act for the common fund")
        if who is None or (isinstance(who, str) and key(who) == key(own or "")):
            return own
        if [each.name for each in state.members(many(who))] != [own]:
            raise ForbiddenError(f"You can act only as {own}. Ask the GM.")
        return own

    def sees(self, state: State, fact: AnyFact) -> AnyFact:
        """A fact that has just been recorded, as this actor may see it."""
        if self.is_gm:
            return fact
        seen = for_players(fact, partial(players_number, state.database))
        return numbered(cast(AnyFact, seen), fact.entry_id)

    def dice(self, state: State, seed: Seed | None, faces: Iterable[int] | str | None) -> Source:
        """Where the faces of this action's dice come from."""
        if faces is not None:
            self.must_be_allowed(state, "typed_dice")
        return source_for(seed, typed_faces(faces) if isinstance(faces, str) else faces)


OWNER = Actor()
