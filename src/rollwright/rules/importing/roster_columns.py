"""Finds a roster's headings, and what each column holds."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Literal, TypeAlias

from msgspec import Struct

from rollwright.files.tables import Cells
from rollwright.rules.importing.fifth_edition import COINS
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import key

Holds: TypeAlias = Literal[
    "name", "class", "level", "species", "background", "culture", "score", "modifier", "skills",
    "expertise", "tools", "owned", "saves", "features", "picks", "points", "coins", "tier", "skill",
    "more",
]  # fmt: skip

ABOVE_THE_HEADINGS = 30
"""How many rows of titles and such can come first."""

_SPELLINGS: dict[Holds, str] = {
    "name": "name, character, character name, char name, char, pc, pc name, hero, npc, npc name",
    "class": "class, classes, class level, class levels, class and level, character class",
    "level": "level, levels, lvl, lv, lev, character level, total level",
    "species": "species, race, ancestry, race species, species race",
    "background": "background",
    "culture": "culture",
    "skills": "skills, skill, proficiencies, proficient, skill proficiencies, skill proficiency, "
    "proficient skills, trained, trained skills, profs, skill profs, proficient in",
    "expertise": "expertise, expertises, expert skills, skill expertise, expertise skills",
    "tools": "tools, tool, tool proficiencies, tool proficiency",
    "owned": "tools owned, owned tools",
    "saves": "saves, saving throws, save proficiencies, saving throw proficiencies",
    "features": "features",
    "picks": "class picks",
    "points": "free points",
    "more": "more keys",
}
_COINS = {
    **{coin: coin for coin in COINS},
    **dict.fromkeys(("gold", "goldpieces", "purse", "money", "coins"), "gp"),
    "platinum": "pp",
    "electrum": "ep",
    "silver": "sp",
    "copper": "cp",
}
_ASIDE = re.compile(r"[(\[](?![^)\]]*(sav|player|passive|mod|bonus))[^()\[\]]*[)\]]", re.I)
_NUMBERED = re.compile(r"^(skill|expertise|tool)[\s_#]*[0-9]+$", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[.:*&/+,()\[\]?#]")
_LONGEST_HEADING = 120


class Column(Struct, frozen=True):
    place: int
    heading: str
    holds: Holds
    of: str = ""
    """The ability, tier, skill or coin."""


class Headings(Struct, frozen=True):
    row: int
    columns: list[Column]
    ignored: list[str]
    width: int


def headings_in(cells: Cells, rules: Ruleset) -> Headings | None:
    """The row near the top that names the most columns: a name, and at least one more."""
    known = _meanings(rules)
    found = [
        _headings(number, row, known)
        for number, row in islice(cells.rows.items(), ABOVE_THE_HEADINGS)
    ]
    named = [each for each in found if any(column.holds == "name" for column in each.columns)]
    best = max(named, key=lambda each: len(each.columns), default=None)
    return best if best and len(best.columns) > 1 else None


def _headings(number: int, row: Sequence[str], known: dict[str, tuple[Holds, str]]) -> Headings:
    columns, ignored = [], []
    for place, heading in enumerate(row):
        short = heading[:_LONGEST_HEADING]
        # "Str (mod)" is read whole, and "Gold (gp)" without its aside.
        forms = (short, _ASIDE.sub("", short), _NUMBERED.sub(r"\1", short))
        spellings = (key(_PUNCTUATION.sub(" ", each)) for each in forms)
        if meaning := next(filter(None, map(known.get, spellings)), None):
            columns.append(Column(place, " ".join(short.split()), *meaning))
        elif heading:
            ignored.append(heading)
    names = [each for each in columns if each.holds == "name"]
    for each in names if len(names) == 2 else ():
        if key(each.heading) == "name" and key(names[0].heading) != key(names[1].heading):
            columns.remove(each)  # beside "Character", it is the player's
            ignored.append(each.heading)
    width = max(place for place, heading in enumerate(row) if heading) + 1
    return Headings(number, columns, ignored, width)


def _meanings(rules: Ruleset) -> dict[str, tuple[Holds, str]]:
    """Of two with one spelling, the later counts."""
    known: dict[str, tuple[Holds, str]] = {
        key(each.name): ("skill", each.name) for each in rules.trainable
    }
    known |= {spelling: ("coins", coin) for spelling, coin in _COINS.items()}
    for holds, spellings in _SPELLINGS.items():
        known |= {key(each): (holds, "") for each in spellings.split(",")}
    known |= {key(each.name): ("tier", each.name) for each in rules.tiers}
    for ability in rules.abilities:
        whole = key(ability.name)
        for start in {whole[:length] for length in range(3, len(whole))} - {"char"} | {whole}:
            known |= dict.fromkeys((start, f"{start}score"), ("score", ability.name))
            endings = ("mod", "modifier", "bonus")
            known |= {start + each: ("modifier", ability.name) for each in endings}
    return known
