"""The shape of a ruleset file."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rollwright.files.reading import FORMAT, Count, Level
from rollwright.rules.effects import Effect, Kind
from rollwright.rules.modifiers import DieModifiers, ExtraDice

Winner: TypeAlias = Literal["stalemate", "first", "second"]

Mark: TypeAlias = Literal["ruling", "ours"] | None
"""Flags what the game's designers did not write: a gap that we filled, or our own content."""


class Settings(Struct, frozen=True):
    """Rulings that tables dispute."""

    extra_dice: ExtraDice = "all"
    ties: Winner = "stalemate"
    automatic_success: bool = False
    automatic_dc: int = 7
    free_points_from: Literal["creation", "current"] = "creation"
    features: Literal["automatic", "listed"] = "automatic"
    extra_roll: Literal["bare", "check"] = "bare"
    extra_criticals: bool = False
    negative_progress: bool = False
    working_hours: Annotated[int, Meta(ge=1, le=24)] = 8


class CheckEntry(Struct, frozen=True):
    die: str = "1d20"
    kinds: tuple[Kind, ...] = ("skill",)
    passive: int | None = None
    passive_swing: int | None = None
    better: Literal["higher", "lower"] = "higher"
    contest: Literal["total", "margin"] = "total"
    at_zero: str = ""
    advantage: int | str | None = None
    disadvantage: int | str | None = None
    add_rating: bool | None = None
    plus: Literal["total", "rating"] | None = None


class OutcomeEntry(Struct, frozen=True):
    when: str = ""
    always: str = ""
    success: bool = False
    above: str = ""


class ShiftEntry(Struct, frozen=True):
    when: str
    by: int


class WorkEntry(Struct, frozen=True):
    """What a check does to a project."""

    progress: str = ""
    setback: str | None = None
    breakthrough: str | None = None
    extra: str | None = None
    typical_rating: int | None = None
    best_rating: int | None = None


class StudyEntry(Struct, frozen=True):
    """What a comparison supposes, unless it is told."""

    dcs: tuple[int, ...] = (10, 15, 20)
    modifier: int = 3


class ScoresEntry(Struct, frozen=True):
    lowest: int = -5
    highest: int = 10
    modifier: str = "@score"


class LevelTable(Struct, frozen=True):
    """A number that grows with level: each value holds from its level until the next."""

    levels: tuple[Level, ...]
    values: tuple[int, ...]
    title: str = ""
    mark: Mark = None
    stated: tuple[Level, ...] = ()
    """The levels at which the designers give the value, though the table is marked."""


class TierEntry(DieModifiers, frozen=True):
    adds: str = ""
    picks: Count | None = None
    below: str = ""


class PointsEntry(Struct, frozen=True):
    cap: int | str
    at_creation: int | str
    adds: str = "@points + @modifier"
    expertise_adds: str = ""
    per_level: Count | str = 1


class SkillEntry(Struct, frozen=True):
    abilities: tuple[str, ...] = ()
    mark: Mark = None
    tasks: dict[str, int] = {}


class ToolEntry(Struct, frozen=True):
    mark: Mark = None
    tasks: dict[str, int] = {}


class RollEntry(Struct, frozen=True):
    """An ability check with a name of its own."""

    ability: str
    ranked: bool = False


class SavesEntry(Struct, frozen=True):
    adds: str
    proficient_adds: str


class FeatureEntry(Effect, frozen=True, kw_only=True):
    tiers: dict[str, str] = {}


class OriginEntry(Struct, frozen=True, omit_defaults=True):
    skills: tuple[str, ...] = ()
    mark: Mark = None
    tools: tuple[str, ...] = ()
    features: tuple[str, ...] = ()


class ClassEntry(Struct, frozen=True, omit_defaults=True):
    picks: Count = 0
    skills: tuple[str, ...] = ()
    expertise: tuple[Level, ...] = ()
    mark: Mark = None
    saves: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    features: dict[str, Level] = {}
    offers: dict[str, Level] = {}


class CatalogueEntries(Struct, frozen=True):
    """What a character can be. A sheet can add to a ruleset's."""

    classes: dict[str, ClassEntry] = {}
    species: dict[str, OriginEntry] = {}
    cultures: dict[str, OriginEntry] = {}
    backgrounds: dict[str, OriginEntry] = {}


class DifficultyEntry(Struct, frozen=True):
    dc: int
    starts: int | None = None
    takes: str = ""


class TemplateEntry(Struct, frozen=True):
    check: str
    total: int
    ability: str | None = None
    cost: str | None = None
    time: str | None = None
    every: str | None = None
    needs: tuple[str, ...] = ()
    crew: int = 0
    consecutive: bool = False
    deadline: str | None = None
    remark: str = ""


class RulesetFile(CatalogueEntries, frozen=True):
    format: Level = FORMAT
    extends: str = ""
    name: str = ""
    title: str = ""
    summary: str = ""
    credit: str = ""
    highest_level: Level = 20
    abilities: tuple[str, ...] = ()
    default_tier: str = ""
    check: CheckEntry = CheckEntry()
    outcomes: dict[str, OutcomeEntry] = {}
    shifts: dict[str, ShiftEntry] = {}
    counts: dict[str, tuple[int, ...]] = {}
    work: WorkEntry = WorkEntry()
    study: StudyEntry = StudyEntry()
    scores: ScoresEntry = ScoresEntry()
    settings: Settings = Settings()
    points: PointsEntry | None = None
    tables: dict[str, LevelTable] = {}
    tiers: dict[str, TierEntry] = {}
    skills: dict[str, SkillEntry] = {}
    tools: dict[str, ToolEntry] = {}
    rolls: dict[str, RollEntry] = {}
    saves: SavesEntry | None = None
    features: dict[str, FeatureEntry] = {}
    difficulties: dict[str, DifficultyEntry] = {}
    effects: dict[str, Effect] = {}
    usual_effects: dict[str, Effect] = {}
    projects: dict[str, TemplateEntry] = {}
    usual_projects: dict[str, TemplateEntry] = {}
    published: dict[str, str] = {}
    rulings: dict[str, str] = {}
