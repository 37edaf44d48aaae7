"""The changes that can be made to a character. Names in them can be shortened."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from rollwright.arguments import About, Arguments, ForPlayers
from rollwright.rules.effects import EffectKeys, KindsField, SkillsField
from rollwright.values.names import Texts

_Numbers: TypeAlias = Mapping[str, int]
_Lists: TypeAlias = Mapping[str, Texts]


class LevelUp(Arguments, frozen=True):
    """Gain a level."""

    class_name: Annotated[str | None, ForPlayers("The class, if not the first.", "C")] = None
    expertise: Annotated[Texts, ForPlayers("Make a new Expertise pick.", "SKILL")] = ()
    to_level: Annotated[int | None, ForPlayers("Refuse unless it leads to this level.", "L")] = None


class LevelDown(Arguments, frozen=True):
    """Take back a level."""

    class_name: Annotated[str | None, About("Name the class, if not the last.", "C")] = None
    to_level: Annotated[int | None, About("Refuse unless it leads to this level.", "L")] = None


class Spend(Arguments, frozen=True):
    """Spend free points on a skill or tool."""

    skill: Annotated[str, ForPlayers("The skill or tool.", "SKILL")]
    points: Annotated[int, ForPlayers("How many. The GM can give -1 to take one back.", "N")] = 1


class Grant(EffectKeys, frozen=True):
    """Record what a feature or the GM gave. With an effect's keys, that is a permanent effect."""

    source: Annotated[str, About("Grant something, and name the feature or person it came from.")]
    points: Annotated[Texts, About("A skill for each point.")] = ()
    expertise: Annotated[Texts, About("The skills that gain Expertise.")] = ()
    tiers: Annotated[Mapping[str, str], About("A tier for each skill.")] = {}
    kinds: KindsField = ()
    skills: SkillsField = ()


class Revise(Arguments, frozen=True, kw_only=True):
    """Change anything else on a sheet. Whatever is left out stays as it is."""

    scores: Annotated[_Numbers, About("Set abilities' scores.")] = {}
    modifiers: Annotated[_Numbers, About("Set abilities' modifiers.")] = {}
    from_creation: Annotated[bool, About("Backdate the abilities, so that points follow.")] = False
    classes: Annotated[_Numbers, About("Set the classes, each with its level.")] = {}
    species: Annotated[str | None, About("Set the species.")] = None
    own_class: Annotated[_Numbers, About("Define a class, with its number of picks.")] = {}
    own_species: Annotated[_Lists, About("Define and take a species, with its features.")] = {}
    own_culture: Annotated[_Lists, About("Define and take a culture, with its skills.")] = {}
    own_background: Annotated[
        _Lists, About("Likewise a background. It brings any tool named.")
    ] = {}
    features: Annotated[Texts, ForPlayers("Take features. A player can take those on offer.")] = ()
    drop_features: Annotated[Texts, About("Take back features.")] = ()
    saves: Annotated[Texts | None, About("Set the abilities whose saves are proficient.")] = None
    skill_abilities: Annotated[Mapping[str, str], About("Give skills another ability.")] = {}
    tool_abilities: Annotated[Mapping[str, str], ForPlayers("Give tools a usual ability.")] = {}
    culture: Annotated[str | None, About("Set the culture.")] = None
    background: Annotated[str | None, About("Set the background.")] = None
    picks: Annotated[Texts, ForPlayers("Make class picks.")] = ()
    expertise: Annotated[Texts, ForPlayers("Make Expertise picks.")] = ()
    unpick: Annotated[Texts, About("Take back class picks.")] = ()
    drop_expertise: Annotated[Texts, About("Take back Expertise picks.")] = ()
    revoke: Annotated[Texts, About("Take back grants, by their sources.")] = ()
    forget: Annotated[Texts, About("Remove weapons and spells.")] = ()
    attacks: Annotated[_Lists, About("Add weapons, each with its abilities.")] = {}
    spells: Annotated[_Lists, About("Add spells, each with its abilities.")] = {}
    tiers: Annotated[Mapping[str, str], About("Choose tiers.")] = {}
    tools: Annotated[Texts, About("Give tools, or make them whole.")] = ()
    lose_tools: Annotated[Texts, About("Take tools away.")] = ()
    missing_parts: Annotated[_Lists, About("Say which parts each tool has lost.")] = {}


Change: TypeAlias = LevelUp | LevelDown | Spend | Grant | Revise
