"""What a player asks for."""

from collections.abc import Sequence
from typing import TypedDict

from msgspec import Struct

from rollwright.rules.effects import Effect
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Sheet


class Options(TypedDict, total=False):
    """The circumstances of a check, as keyword arguments. See `Attempt`."""

    ability: str | None
    advantage: bool
    disadvantage: bool
    bonus: str | Sequence[str]
    malus: str | Sequence[str]
    plus: int | str | Sequence[str]
    force: bool
    rules: Ruleset | str | None
    effects: Sequence[Effect]


class Attempt(Struct, frozen=True):
    """Who tries what, and in what circumstances."""

    who: Sheet | int | str
    """A sheet, the bare bonus of someone with none, or in a campaign a character's name."""
    skill: str | Sequence[str] | None = None
    """A name, or a choice of names as a sequence or with commas between."""
    ability: str | None = None
    advantage: bool = False
    disadvantage: bool = False
    bonus: str | Sequence[str] = ()
    malus: str | Sequence[str] = ()
    plus: int | str | Sequence[str] = ()
    force: bool = False
    """The GM overrules a missing tool or part."""
    rules: Ruleset | str | None = None
    """The rules for a bare bonus. A sheet brings its own."""
    effects: Sequence[Effect] = ()
    """Those on the character. Each counts if it applies to what is rolled."""
    at_hand: Sequence[str] = ()
    """Tools that the character can use without owning them."""


def many(given: int | str | Sequence[str] | None) -> Sequence[str]:
    """One text or several, as several."""
    return [str(given)] if isinstance(given, str | int) else given or ()
