"""A ruleset that is ready to play: its names resolved and its formulas parsed."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from rollwright.arguments import wrong_type
from rollwright.dice.formulas import value_of
from rollwright.dice.limits import LARGEST_NUMBER, number_too_large
from rollwright.dice.tree import Node, variables_in
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.rules.effects import Effect, Kind
from rollwright.rules.judging.scale import Scale
from rollwright.rules.judging.target import Target, meeting
from rollwright.rules.modifiers import Binder, DieModifiers
from rollwright.rules.projects.terms import Terms
from rollwright.rules.rulesets.dice_rules import DieRules, WorkRules
from rollwright.rules.rulesets.outcomes import D20
from rollwright.rules.rulesets.shape import FeatureEntry, LevelTable, Mark, Settings, StudyEntry
from rollwright.values.names import Names, slug, variable_name
from rollwright.values.numbers import whole_number
from rollwright.values.spans import HOUR


class Skill(Struct, frozen=True):
    """Anything that can be rolled: a skill, tool, ability, save, attack or spell."""

    name: str
    kind: Kind
    abilities: tuple[str, ...] = ()
    """The names of the abilities whose best modifier it uses."""
    mark: Mark = None
    tasks: tuple[tuple[str, int], ...] = ()
    """Sample tasks, each with its DC."""
    ranked: bool = False
    """Whether a group's results are listed from the highest."""

    @property
    def slug(self) -> str:
        return slug(self.name)

    @property
    def needs_an_ability(self) -> bool:
        """Whether each task decides, because there is no usual one."""
        return self.kind == "tool" and not self.abilities


class Tier(DieModifiers, frozen=True):
    """A level of training, and what it adds to a check."""

    name: str
    rank: int
    adds: Node | None
    picks: int | None
    """How many a new character may choose, or None for no limit."""


class PointRules(Struct, frozen=True):
    adds: Node
    expertise_adds: Node | None
    """None if the game has no Expertise."""
    cap: Node
    at_creation: Node
    per_level: Node

    def cap_for(self, values: Mapping[str, int]) -> int:
        return max(value_of(self.cap, values), 0)


class Origin(Struct, frozen=True):
    """A species, a culture or a background."""

    name: str
    skills: tuple[Skill, ...]
    mark: Mark
    tools: tuple[Skill, ...] = ()
    """The character owns each, and has a point in it."""
    features: tuple[str, ...] = ()


class CharacterClass(Struct, frozen=True):
    name: str
    picks: int
    skills: tuple[Skill, ...]
    """What it picks from. Empty means any skill."""
    expertise: tuple[int, ...]
    """The class level at which each Expertise pick comes."""
    mark: Mark
    saves: tuple[str, ...] = ()
    """The abilities whose saves it makes proficient, as a starting class."""
    tools: tuple[Skill, ...] = ()
    features: Mapping[str, int] = {}
    """The class level at which each comes."""
    offers: Mapping[str, int] = {}
    """The same, for those that only some of the class take."""


class Catalogue(Struct, frozen=True, kw_only=True):
    """What a character can be."""

    classes: Names[CharacterClass]
    species: Names[Origin]
    cultures: Names[Origin]
    backgrounds: Names[Origin]


class Difficulty(Struct, frozen=True):
    name: str
    dc: int
    starts: int
    """The lowest DC that has this name."""
    takes: str


class Template(Struct, frozen=True):
    """A ready-made project."""

    name: str
    terms: Terms
    remark: str
    mark: Mark = None


class Ruleset(Catalogue, frozen=True, kw_only=True):
    """One game's rules. It has either tiers or points."""

    name: str
    title: str
    summary: str
    """A line on how it plays, for someone who is choosing a game."""
    credit: str
    extends: str
    """The built-in ruleset under these house rules, if there is one."""
    house_rules: tuple[str, ...]
    """The keys that a user's files set."""
    base: "Ruleset | None" = None
    """The ruleset at the bottom of its `extends`. A campaign's copy does not keep it."""
    doubts: tuple[str, ...] = ()
    """What is legal in its file, but looks like a slip."""
    document: dict[str, Any]
    """All that it was built from, so that a campaign can keep a copy."""
    highest_level: int
    check: DieRules
    bare_binder: Binder
    """Someone with no sheet counts as level 1, with no modifiers."""
    scale: Scale
    work: WorkRules
    study: StudyEntry
    kinds: tuple[Kind, ...]
    passive: int | None
    """None if the game has no passive scores."""
    passive_swing: int
    scores: range
    score_modifier: Node
    settings: Settings
    tables: Mapping[str, LevelTable]
    """By the name of the variable that formulas use."""
    tiers: Names[Tier]
    default_tier: Tier | None
    points: PointRules | None
    abilities: Names[Skill]
    skills: Names[Skill]
    tools: Names[Skill]
    trainable: Names[Skill]
    """What can take points: the skills and the tools."""
    rolls: Names[Skill]
    """The saves, and ability checks with names of their own."""
    save_tiers: tuple[Tier, ...]
    """Untrained and proficient, if the game has saves."""
    features: Names[FeatureEntry]
    difficulties: Names[Difficulty]
    effects: Names[Effect]
    templates: Names[Template]
    published: tuple[str, ...]
    rulings: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    @property
    def rolls_d20(self) -> bool:
        return self.check.die == D20

    @property
    def workday(self) -> int:
        """In minutes."""
        return self.settings.working_hours * HOUR

    @property
    def uses_abilities(self) -> bool:
        """Whether a character's abilities can matter to a check."""
        names = {"modifier", *(variable_name(each.name) for each in self.abilities)}
        formulas = [self.check.die, *(tier.adds for tier in self.tiers if tier.adds)]
        used = self.points or any(names.intersection(variables_in(each)) for each in formulas)
        return bool(used and self.abilities)

    @property
    def gaps(self) -> list[str]:
        """The rules that were written for a d20, if this game lacks one."""
        if self.rolls_d20:
            return []
        gaps = []
        if not self.work.events:
            gaps.append("Projects have no setbacks or breakthroughs. To have them, see [work].")
        if self.passive is None and not self.scale.is_named:
            gaps.append("There are no passive scores. To have them, set passive under [check].")
        if self.extends and self.published:
            gaps.append(f"The DC names and sample tasks of {self.extends} were written for a d20.")
        return gaps

    def save_of(self, ability: str) -> Skill | None:
        """The save of the `ability` with this whole name, if the game has saves."""
        return self.rolls.get(f"{ability} Save")

    def modifier_of(self, score: int) -> int:
        """The modifier that an ability `score` gives."""
        return _modifier(self.score_modifier, score)

    def variables(self, level: int, modifiers: Mapping[str, int]) -> dict[str, int]:
        """What every formula can use: the `level`, the level tables, and the `modifiers`."""
        values = {variable_name(each.name): modifiers.get(each.name, 0) for each in self.abilities}
        for name, table in self.tables.items():
            values[name] = table.values[bisect_right(table.levels, level) - 1]
        return values | {"level": level}

    def dc(self, given: int | str) -> int:
        """The number for a DC that was `given` as a number or by name."""
        number = whole_number(given) if isinstance(given, str) else given
        if number is None:
            return self.difficulties.find(str(given)).dc
        if type(number) is not int:
            raise wrong_type("given", given, "a whole number or a name")
        if abs(number) > LARGEST_NUMBER:
            raise number_too_large()
        return number

    def target(self, dc: int | None, rating: int | None = None) -> Target | None:
        """What a check at this `rating` must do at this `dc`. None if it lacks a DC it needs."""
        scale, settings = self.scale, self.settings
        if dc is None:
            return None if scale.takes_dc else Target(None, False, scale, rating)
        if not scale.takes_dc:
            problem = f"{self.name} has no DCs: the roll itself decides."
            raise NotAllowedError(problem, Remedy("Leave out {dc}."))
        automatic = settings.automatic_success and dc <= settings.automatic_dc
        return Target(dc, automatic, scale, rating) if scale.is_named else meeting(dc, automatic)

    def dc_name(self, dc: int) -> str | None:
        """The name of the highest row that a `dc` reaches. The lowest row covers all below it."""
        rows = list(self.difficulties)
        reached = [row for row in rows if row.starts <= dc] or rows[:1]
        return reached[-1].name if reached else None


class Rulesets(list[Ruleset]):
    """Several rulesets."""


@lru_cache(maxsize=1024)
def _modifier(formula: Node, score: int) -> int:
    return value_of(formula, {"score": score})
