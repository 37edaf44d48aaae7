"""Spells and conditions that change a character's rolls for a while."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

MOST_USES = 1_000

Kind: TypeAlias = Literal["ability", "skill", "tool", "attack", "spell"]


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    bonus: str = ""
    malus: str = ""
    plus: str = ""
    advantage: bool = False
    disadvantage: bool = False
    kinds: tuple[Kind, ...] = ()
    skills: tuple[str, ...] = ()
    """With neither kinds nor skills, it applies to every roll."""
    uses: Annotated[int, Meta(ge=1, le=MOST_USES)] | None = None
    """How many more rolls it lasts for. None means until it is removed."""

    def applies_to(self, kind: Kind, skill: str, ability: str | None) -> bool:
        """An ability among `skills` covers every roll that uses it."""
        named = kind in self.kinds or skill in self.skills or ability in self.skills
        return named or not (self.kinds or self.skills)

    @property
    def does_something(self) -> bool:
        return bool(self.bonus or self.malus or self.plus or self.advantage or self.disadvantage)
