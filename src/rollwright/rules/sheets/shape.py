"""The shape of a sheet file."""

from msgspec import Struct

from rollwright.files.reading import FORMAT, Count, Level
from rollwright.rules.effects import Effect
from rollwright.rules.rulesets.shape import CatalogueEntries


class GrantEntry(Effect, frozen=True, kw_only=True):
    """What a feature or the GM gave. With an effect's keys, it is a feature of the sheet's own."""

    source: str
    level: Level | None = None
    """The character's level at the time, which decides the cap that its points met."""
    points: dict[str, Count] = {}
    expertise: tuple[str, ...] = ()
    tiers: dict[str, str] = {}
    imported: bool = False
    """Whether it came from another tool's file, so that importing again replaces it."""


class OwnRoll(Struct, frozen=True, omit_defaults=True):
    """A weapon or a spell."""

    abilities: tuple[str, ...]
    tier: str = ""


class SheetFile(Struct, frozen=True, omit_defaults=True):
    format: Level = FORMAT
    name: str = ""
    rules: str = ""
    level: Level | None = None
    species: str = ""
    culture: str = ""
    background: str = ""
    class_skills: tuple[str, ...] = ()
    expertise: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    lost_tools: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    lost_features: tuple[str, ...] = ()
    saves: tuple[str, ...] | None = None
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
    skill_abilities: dict[str, str] = {}
    tool_abilities: dict[str, str] = {}
    bonuses: dict[str, int] | None = None
    imported: dict[str, tuple[str, ...]] = {}
    """For each of the sheet's lists, the members that an import gave and the next one replaces."""
    own: CatalogueEntries = CatalogueEntries()
    grants: tuple[GrantEntry, ...] = ()
