"""The GM's own characters. They are not in the party, and players learn of one only as it rolls."""

from collections.abc import Mapping

from rollwright.campaign.log.facts import NpcChanged
from rollwright.campaign.play.party import refuse_reserved
from rollwright.campaign.state import Character, State
from rollwright.errors import LimitError, NotAllowedError
from rollwright.files.toml import toml_text
from rollwright.remedies import Remedy
from rollwright.rules.checks.ratings import try_features
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.loading import NO_FILE, read_sheet_text
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import key, one_line, slug

MOST_NPCS = 2_000


class NpcList(list[Sheet]):
    """The NPCs, in the order that they were added."""


def stat_block_text(
    rules: Ruleset, name: str, skills: Mapping[str, int], modifiers: Mapping[str, int]
) -> str:
    heading = {"name": one_line(name, "An NPC's name"), "rules": rules.name}
    blank = read_sheet_text(toml_text(heading | {"bonuses": {}}, NO_FILE), rules)
    tables = {
        "modifiers": {slug(rules.abilities.find(each).name): n for each, n in modifiers.items()},
        "bonuses": {blank.find(each).slug: bonus for each, bonus in skills.items()},
    }
    if len(tables["modifiers"]) + len(tables["bonuses"]) < len(modifiers) + len(skills):
        raise NotAllowedError("A skill or an ability is given twice. Give each once.")
    return toml_text(heading | tables, NO_FILE)


def add_npc(state: State, text: str, sheet: Sheet, replace: bool) -> NpcChanged:
    refuse_reserved(name := one_line(sheet.name, "An NPC's name"))
    if member := state.characters.get(key(name)):
        raise NotAllowedError(f"{member.name} is in the party. Choose another name.").about("name")
    if (known := state.npcs.get(key(name))) and not replace:
        remedy = Remedy("Choose another name, or use {replace=True}.")
        raise NotAllowedError(f"There is already an NPC called {known.name}.", remedy).about("name")
    if not known and len(state.npcs) == MOST_NPCS:
        raise LimitError(f"A campaign holds at most {MOST_NPCS:,} NPCs. Remove some.")
    try_features(sheet)
    state.npcs.put(key(name), Character(name, text))
    return state.record(NpcChanged(name, "replace" if known else "add"), secret=True)
