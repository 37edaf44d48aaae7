"""Spells and conditions that change a character's rolls for a while."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from rollwright.rules.modifiers import Modifiers

MOST_USES = 1_000

Kind: TypeAlias = Literal["ability", "skill", "tool", "attack", "spell"]


class _Named(Modifiers, frozen=True):
    name: str = ""


class Effect(_Named, frozen=True, kw_only=True, omit_defaults=True):
    """Modifiers that stay on a character. It has at most one Bonus Die, Malus Die and `plus`."""

    bonus: str = ""
    malus: str = ""
    plus: str = ""
    kinds: tuple[Kind, ...] = ()
    skills: tuple[str, ...] = ()
    """With neither kinds nor skills, it applies to every roll."""
    uses: Annotated[int, Meta(ge=1, le=MOST_USES)] | None = None
    """How many more rolls it lasts for. None means until it is removed."""
    match: Literal["either", "both"] = "either"
    """With kinds and skills, whether a roll must be among either or among both."""

    def applies_to(self, kind: Kind, skill: str, ability: str | None) -> bool:
        """Whether it joins a roll of this `kind`, `skill` and `ability`.

        An ability among `skills` covers every roll that uses it.
        """
        of_kind, named = kind in self.kinds, skill in self.skills or ability in self.skills
        if self.kinds and self.skills and self.match == "both":
            return of_kind and named
        return of_kind or named or not (self.kinds or self.skills)

    def used(self, times: int = 1) -> "Effect | None":
        """What is left of it once it is used so many `times`."""
        if self.uses is None:
            return self
        return replace(self, uses=self.uses - times) if self.uses > times else None

    @property
    def does_something(self) -> bool:
        return any(getattr(self, name) for name in Modifiers.__struct_fields__)


def lasting(effects: Iterable[Effect]) -> list[Effect]:
    """Those with no number of uses."""
    return [effect for effect in effects if effect.uses is None]
