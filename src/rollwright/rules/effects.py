"""Spells, conditions and features, which change a character's rolls."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from rollwright.arguments import About, ForPlayers, arguments_of
from rollwright.errors import LimitError, NotAllowedError
from rollwright.rules.modifiers import Modifiers, vet
from rollwright.values.names import Texts, listed_names, many

MOST_USES = 1_000
MOST_POINTS = 1_000

Kind: TypeAlias = Literal["ability", "skill", "tool", "save", "attack", "spell"]
When: TypeAlias = Literal["trained", "untrained"]
Until: TypeAlias = Literal["rest", "downtime"]

_Face = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
_DEEDS = (*Modifiers.__struct_fields__, "reroll", "floor", "passive", "top_up")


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
    reroll: _Face = 0
    """One check die that shows this or less is rolled again, once."""
    floor: _Face = 0
    """A check die that ends below this counts as this."""
    passive: Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)] = 0
    """It is added to passive scores alone."""
    top_up: str = ""
    """A formula for the least that training adds. Of several, the largest counts."""
    when: When | None = None
    optional: bool = False
    """Whether it waits until its holder chooses to use it."""
    until: Until | None = None
    """A downtime ends it either way."""

    def applies_to(self, kind: Kind, skill: str, ability: str | None) -> bool:
        """Whether it joins a roll of this `kind`, `skill` and `ability`.

        An ability among `skills` covers every roll that uses it.
        """
        of_kind, named = kind in self.kinds, skill in self.skills or ability in self.skills
        if self.kinds and self.skills and self.match == "both":
            return of_kind and named
        return of_kind or named or not (self.kinds or self.skills)

    def suits(self, trained: bool) -> bool:
        """Whether it is for a roll in which the character is `trained`, or is not."""
        return self.when is None or trained == (self.when == "trained")

    def used(self, times: int = 1) -> "Effect | None":
        """What is left of it once it is used so many `times`."""
        if self.uses is None:
            return self
        return replace(self, uses=self.uses - times) if self.uses > times else None

    @property
    def does_something(self) -> bool:
        return any(getattr(self, name) for name in _DEEDS)


def _once(field: str) -> About:
    return replace(arguments_of(Modifiers)[field].about, repeatable=False)


KindsField = Annotated[Texts, ForPlayers("Only on this kind of roll, such as tool.", "KIND")]
SkillsField = Annotated[Texts, ForPlayers("Only on this skill, of that kind.", "SKILL")]


class EffectKeys(Modifiers, frozen=True, kw_only=True):
    """An effect as people give it. Its dice take lists, so that a second never silently wins."""

    bonus: Annotated[Texts | None, _once("bonus")] = ()
    malus: Annotated[Texts | None, _once("malus")] = ()
    plus: Annotated[int | Texts | None, _once("plus")] = ()
    reroll: Annotated[int, ForPlayers("Reroll one check die of N or less, once.", "N")] = 0
    floor: Annotated[int, ForPlayers("Count a check die below N as N.", "N")] = 0
    passive: Annotated[int, ForPlayers("Add N to passive scores alone.", "N")] = 0
    when: Annotated[When | None, ForPlayers("Only when trained, or untrained.", "WHEN")] = None
    optional: Annotated[bool, ForPlayers("It waits until its holder uses it.")] = False

    def given(self, kinds: Texts, skills: Texts) -> dict[str, Any]:
        """Those that were set, with any `kinds` and `skills`, as the fields of an `Effect`."""
        keys = {name: getattr(self, name) for name in EffectKeys.__struct_fields__}
        keys["kinds"] = tuple(filter(None, map(str.lower, listed_names(kinds))))
        keys["skills"] = tuple(filter(None, listed_names(skills)))
        for name in ("bonus", "malus", "plus"):
            text, *more = many(keys[name] or None) or [""]
            if more:
                raise NotAllowedError(f"An effect has one {name}. Add the rest as other effects.")
            keys[name] = text.strip()
        for name, least in (("reroll", 0), ("floor", 0), ("passive", -MOST_POINTS)):
            if not least <= keys[name] <= MOST_POINTS:
                raise LimitError(f"Give a number from {least:,} to {MOST_POINTS:,}.").about(name)
        vet(Modifiers(plus=keys["plus"] or ()))
        return {name: value for name, value in keys.items() if value}


def lasting(effects: Iterable[Effect]) -> list[Effect]:
    """Those with no number of uses."""
    return [effect for effect in effects if effect.uses is None]
