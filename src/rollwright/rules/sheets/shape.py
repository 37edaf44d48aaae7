"""The shape of a sheet file."""

from msgspec import Struct

from rollwright.files.reading import FORMAT, Count, Level


class GrantEntry(Struct, frozen=True):
    """What a feature or the GM gave."""

    source: str
    level: Level | None = None
    """The character's level at the time, which decides the cap that its points met."""
    points: dict[str, Count] = {}
    expertise: tuple[str, ...] = ()
    tiers: dict[str, str] = {}


class OwnRoll(Struct, frozen=True):
    """A weapon or a spell."""

    abilities: tuple[str, ...]
    tier: str = ""


class SheetFile(Struct, frozen=True):
    format: Level = FORMAT
    name: str = ""
    rules: str = ""
    level: Level | None = None
    culture: str = ""
    background: str = ""
    class_skills: tuple[str, ...] = ()
    expertise: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    classes: dict[str, Level] = {}
    scores: dict[str, int] = {}
    modifiers: dict[str, int] = {}
    starting_scores: dict[str, int] = {}
    starting_modifiers: dict[str, int] = {}
    points: dict[str, Count] = {}
    tiers: dict[str, str] = {}
    attacks: dict[str, OwnRoll] = {}
    spells: dict[str, OwnRoll] = {}
    missing_parts: dict[str, tuple[str, ...]] = {}
    grants: tuple[GrantEntry, ...] = ()
