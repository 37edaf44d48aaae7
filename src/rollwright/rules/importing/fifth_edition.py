"""The names that fifth-edition tools share, and the sets of rolls that their bonuses are for."""

import re

from msgspec.structs import replace

from rollwright.rules.effects import Effect
from rollwright.rules.rulesets.ruleset import Ruleset, Tier
from rollwright.rules.sheets.sheet import plain_rank
from rollwright.values.names import key

USUAL_RULES = "srd-5e"
"""Under these, an imported character's bonuses stay as they were."""
ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
SKILLS = {
    skill: ability
    for ability, skills in {
        "Strength": ("Athletics",),
        "Dexterity": ("Acrobatics", "Sleight of Hand", "Stealth"),
        "Intelligence": ("Arcana", "History", "Investigation", "Nature", "Religion"),
        "Wisdom": ("Animal Handling", "Insight", "Medicine", "Perception", "Survival"),
        "Charisma": ("Deception", "Intimidation", "Performance", "Persuasion"),
    }.items()
    for skill in skills
}
"""Each with its usual ability, in the order that D&D Beyond numbers them."""
INITIATIVE = "Initiative"
LUCKY, RELIABLE_TALENT = "Lucky", "Reliable Talent"
JACK_OF_ALL_TRADES, REMARKABLE_ATHLETE = "Jack of All Trades", "Remarkable Athlete"
PROFICIENCY_BONUS = "@proficiency"
COINS = {"pp": 1_000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
"""Each in copper."""

CHECKS = Effect(kinds=("ability", "skill", "tool"))
SKILL_CHECKS = Effect(kinds=("skill",))
SAVES = Effect(kinds=("save",))

_TOOL_WORDS = re.compile(r"\b(tools?|kit|supplies|set|utensils|vehicles?|instruments?)\b", re.I)
_OTHER_SPELLINGS = {
    "dice": "Dice Set",
    "playingcards": "Playing Card Set",
    "playingcardsset": "Playing Card Set",
    "jewellerstools": "Jeweler's Tools",
    "herbalistskit": "Herbalism Kit",
}


def proficiency_at(level: int) -> int:
    """It also serves for a challenge rating, which can be past the highest level."""
    return (level + 7) // 4


def rolls_of(*names: str) -> Effect:
    return Effect(skills=names)


def checks_with(ability: str) -> Effect:
    return replace(CHECKS, skills=(ability,), match="both")


def save_of(ability: str) -> str:
    return f"{ability} Save"


def usual_spelling(tool: str) -> str:
    return _OTHER_SPELLINGS.get(key(tool), tool)


def sounds_like_a_tool(name: str) -> bool:
    return _TOOL_WORDS.search(name) is not None


def takes_exports(rules: Ruleset) -> bool:
    """Whether the rules have the fifth edition's abilities and its proficiency bonus."""
    return all(map(rules.abilities.get, ABILITIES)) and "proficiency" in rules.tables


def tier_for(rules: Ruleset, *, expertise: bool) -> Tier | None:
    """The tier of that name, or else the first or second above the default."""
    above = [each for each in rules.tiers if each.rank > plain_rank(rules)][: 1 + expertise]
    named = rules.tiers.get("expertise" if expertise else "proficient")
    return named or next(reversed(above), None)
