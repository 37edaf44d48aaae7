"""The changes that can be made to a character. Names in them can be shortened."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from rollwright.arguments import About, Arguments, ForPlayers
from rollwright.values.names import Texts

_Numbers: TypeAlias = Mapping[str, int]
_Lists: TypeAlias = Mapping[str, Texts]


class LevelUp(Arguments, frozen=True):
    """Gain a level."""

    class_name: Annotated[str | None, ForPlayers("The class, if not the first.", "C")] = None
    expertise: Annotated[Texts, ForPlayers("Make a new Expertise pick.", "SKILL")] = ()
    to_level: Annotated[int | None, ForPlayers("Refuse unless it leads to this level.", "L")] = None


class Spend(Arguments, frozen=True):
    """Spend free points on a skill or tool."""

    skill: Annotated[str, ForPlayers("The skill or tool.", "SKILL")]
    points: Annotated[int, ForPlayers("How many. The GM can give -1 to take one back.", "N")] = 1


class Grant(Arguments, frozen=True):
    """Record what a feature or the GM gave."""

    source: Annotated[str, About("Grant something, and name the feature or person it came from.")]
    points: Annotated[Texts, About("A skill for each point.")] = ()
    expertise: Annotated[Texts, About("The skills that gain Expertise.")] = ()
    tiers: Annotated[Mapping[str, str], About("A tier for each skill.")] = {}


class Revise(Arguments, frozen=True, kw_only=True):
    """Change anything else on a sheet. Whatever is left out stays as it is."""

    scores: Annotated[_Numbers, About("Set abilities' scores.")] = {}
    modifiers: Annotated[_Numbers, About("Set abilities' modifiers.")] = {}
    from_creation: Annotated[bool, About("Backdate the abilities, so that points follow.")] = False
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


Change: TypeAlias = LevelUp | Spend | Grant | Revise
