"""Reads a character that was saved from D&D Beyond's character service."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from rollwright.rules.effects import Effect
from rollwright.rules.importing import fifth_edition as fifth
from rollwright.rules.importing.beyond_modifiers import LiveModifier, held_features, live_modifiers
from rollwright.rules.importing.beyond_shape import BeyondCharacter, BeyondModifier
from rollwright.rules.importing.description import (
    BACKGROUND,
    BY_HAND,
    CLASS,
    Description,
    Proficiency,
    plain_name,
)
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import slug

_ABILITIES = dict(enumerate(fifth.ABILITIES, start=1))
_SKILLS = dict(enumerate(fifth.SKILLS, start=2))
_SAVES = {number: fifth.save_of(name) for number, name in _ABILITIES.items()}
_NAMES = {
    **{slug(name): name for name in (*_SKILLS.values(), fifth.INITIATIVE)},
    **{f"{name.lower()}-saving-throws": fifth.save_of(name) for name in fifth.ABILITIES},
}
_GROUPS = {
    "ability-checks": fifth.CHECKS,
    "skill-checks": fifth.SKILL_CHECKS,
    "saving-throws": fifth.SAVES,
    **{f"{name.lower()}-ability-checks": fifth.checks_with(name) for name in fifth.ABILITIES},
}
_MULTIPLES = {"proficiency": 1, "expertise": 2, "twice-proficiency": 2}
_TOP_UPS = {
    "half-proficiency": f"{fifth.PROFICIENCY_BONUS} / 2",
    "half-proficiency-round-up": f"({fifth.PROFICIENCY_BONUS} + 1) / 2",
}
_LEVELS = {1: 0, 2: 0.5, 3: 1, 4: 2}
"""The multiple of the proficiency bonus, for a level that was set by hand."""
_BY_HAND = {
    **{kind: (_SKILLS, what) for kind, what in enumerate(("total", "plus", "plus", "level"), 23)},
    **{kind: (_SAVES, what) for kind, what in enumerate(("total", "plus", "plus", "level"), 38)},
    27: (_SKILLS, "ability"),
}
_TOOL_TYPE = 2103445194
_ADDS_PROFICIENCY = 1
_NOISY = 2
_LANGUAGE = 3
_HIGHER_CAP = re.compile(r"maximum (?:of|is now|is) ([0-9]{2})\b", re.IGNORECASE)


def is_from_beyond(data: dict[str, Any]) -> bool:
    return all(isinstance(_unwrapped(data).get(each), list) for each in ("stats", "classes"))


def beyond_description(data: dict[str, Any], rules: Ruleset) -> Description:
    """The `rules` tell a tool from a weapon, which D&D Beyond lists alike."""
    character = convert(_unwrapped(data), BeyondCharacter, strict=False)
    described = Description(name=plain_name(character.name), is_whole=True)
    live = [*live_modifiers(character)]
    _origins(character, described)
    described.scores = {name: _score(character, live, at) for at, name in _ABILITIES.items()}
    _doubt_scores(live, described)
    tools = _apply(live, rules, described)
    _features(character, tools, described)
    _own_proficiencies(character, described)
    _typed_values(character, described)
    for item in character.inventory or ():
        name = plain_name(item.what.name)
        if rules.tools.get(tool := fifth.usual_spelling(name)):
            described.tools.append(tool)
        if item.equipped and item.what.stealth_check == _NOISY:
            described.give(name, fifth.rolls_of("Stealth"), disadvantage=True)
    described.take_coins(character.currencies or {})
    if character.conditions or character.modifiers.get("condition"):
        described.left_out.append("Conditions: they last only a while. Add them as effects.")
    return described


def _unwrapped(data: dict[str, Any]) -> dict[str, Any]:
    inner = (data[each] for each in ("data", "character") if isinstance(data.get(each), dict))
    return next(inner, data)


def _origins(character: BeyondCharacter, described: Description) -> None:
    for held in sorted(character.classes, key=lambda each: not each.is_starting_class):
        described.add_levels(held.what.name, held.level)
    described.species = plain_name(character.race.full_name if character.race else "")
    if background := character.background:
        own = background.custom_background if background.has_custom_background else None
        described.background = plain_name((own or background.what).name)


def _score(character: BeyondCharacter, live: Sequence[LiveModifier], number: int) -> int:
    base, typed, override = (
        next((each.value for each in stats or () if each.id == number), None)
        for stats in (character.stats, character.bonus_stats, character.override_stats)
    )
    # From 2024 the background gives the increases, in place of the species.
    feats = (character.background.what.granted_feats if character.background else None) or ()
    is_2024 = any("Ability Score" in (each.name or "") for each in feats)
    counting = [each.modifier for each in live if not (is_2024 and each.group == "race")]

    def of(kind: str, sub_type: str) -> list[BeyondModifier]:
        return [each for each in counting if (each.type, each.sub_type) == (kind, sub_type)]

    score = f"{_ABILITIES[number].lower()}-score"
    rises = (each for each in of("bonus", "ability-score-maximum") if each.stat_id == number)
    stated = (_HIGHER_CAP.search(each.restriction or "") for each in of("bonus", score))
    cap = max([20 + sum(e.value or 0 for e in rises), *(int(e[1]) for e in stated if e)])
    raised = (10 if base is None else base) + sum(each.value or 0 for each in of("bonus", score))
    floors = (each.value or 0 for each in of("set", score))
    return override or max([min(raised, cap) + (typed or 0), *floors])


def _doubt_scores(live: Sequence[LiveModifier], described: Description) -> None:
    """Some items' increases come after a score is set, and the file does not say which."""
    given = {(each.modifier.type, each.modifier.sub_type) for each in live if each.group == "item"}
    for name in fifth.ABILITIES:
        if {(kind, f"{name.lower()}-score") for kind in ("set", "bonus")} <= given:
            described.left_out.append(
                f"An item's increase to {name}, on top of one that sets it. Compare that score."
            )


def _apply(live: Sequence[LiveModifier], rules: Ruleset, described: Description) -> list[str]:
    """It gives the tools that were named."""
    tools = []
    for each in live:
        modifier, sub_type = each.modifier, each.modifier.sub_type or ""
        name = _NAMES.get(sub_type.removeprefix("passive-"))
        if tool := _tool(modifier, rules):
            tools.append(name := tool)
        if rolls := fifth.rolls_of(name) if name else _GROUPS.get(sub_type):
            _modify(each, rolls, described)
        elif sub_type.startswith("choose") and re.search("skill|tool|expertise", sub_type):
            described.left_out.append(f"{each.source}: a choice is not yet made on D&D Beyond.")
        elif sub_type == "proficiency-bonus":
            described.left_out.append(f"{each.source}: the proficiency bonus follows the level.")
    return tools


def _tool(modifier: BeyondModifier, rules: Ruleset) -> str:
    sub_type = modifier.sub_type or ""
    if known := rules.tools.get(fifth.usual_spelling(sub_type)):
        return known.name
    name = plain_name(modifier.friendly_subtype_name) or plain_name(sub_type.replace("-", " "))
    is_tool = modifier.entity_type_id == _TOOL_TYPE or fifth.sounds_like_a_tool(name)
    return name if is_tool and not sub_type.startswith("choose") else ""


def _modify(live: LiveModifier, rolls: Effect, described: Description) -> None:
    modifier, source, kind = live.modifier, live.source, live.modifier.type or ""
    is_restricted = bool((modifier.restriction or "").strip())
    # A restriction on a proficiency limits the choice, which has been made.
    if kind == "proficiency" or (kind in _MULTIPLES and not is_restricted):
        _train(live, rolls, described)
        return
    rolls = replace(rolls, optional=is_restricted)
    if kind in _MULTIPLES:
        described.give(source, rolls, top_up=f"{fifth.PROFICIENCY_BONUS} * 2")
    elif kind in _TOP_UPS:
        described.give(source, rolls, top_up=_TOP_UPS[kind])
    elif kind in ("advantage", "disadvantage"):
        described.give(source, rolls, **{kind: True})
    elif kind == "bonus":
        _add(modifier, source, rolls, described)
    else:
        described.leave_out(source, rolls, "no feature here can change a roll so")


def _train(live: LiveModifier, rolls: Effect, described: Description) -> None:
    multiple = _MULTIPLES[live.modifier.type or ""]
    source = {"class": CLASS, "background": BACKGROUND}.get(live.group, live.source)
    if not rolls.kinds:
        described.train(rolls.skills[0], multiple, source if multiple == 1 else "")
    elif rolls == fifth.SAVES:
        for save in _SAVES.values():
            described.train(save, multiple)
    else:
        described.give(live.source, rolls, top_up=f"{fifth.PROFICIENCY_BONUS} * {multiple}")


def _add(modifier: BeyondModifier, source: str, rolls: Effect, described: Description) -> None:
    is_passive = (modifier.sub_type or "").startswith("passive-")
    dice = modifier.dice.dice_string if modifier.dice else None
    described.give_bonus(source, rolls, dice or str(modifier.value or ""), passive=is_passive)
    formulas = [fifth.PROFICIENCY_BONUS] * (_ADDS_PROFICIENCY in (modifier.bonus_types or ()))
    if modifier.value is None and modifier.stat_id in _ABILITIES:
        formulas.append(f"@{_ABILITIES[modifier.stat_id].lower()}")
    if formulas and is_passive:
        described.leave_out(source, rolls, "a passive score takes only a number")
    elif formulas:
        described.give(source, rolls, plus=" + ".join(formulas))


def _features(character: BeyondCharacter, tools: Sequence[str], described: Description) -> None:
    """The rules' own features take the place of the modifiers that spell them out."""
    if any(each.what.name in ("Lucky", "Luck") for each in character.traits):
        described.features.append(fifth.LUCKY)
    names = dict.fromkeys(plain_name(feature.name) for _, feature in held_features(character))
    for name in names:
        described.give_named(name)
    for tool in tools if "Tool Expertise" in names else ():
        described.train(tool, 2 * (tool in described.proficiencies))
    down, up = _TOP_UPS.values()
    _as_feature(fifth.JACK_OF_ALL_TRADES, down, [fifth.CHECKS], described)
    physical = [*map(fifth.checks_with, fifth.ABILITIES[:3])]
    _as_feature(fifth.REMARKABLE_ATHLETE, up, physical, described)


def _as_feature(feature: str, top_up: str, rolls: list[Effect], described: Description) -> None:
    """If all these rolls have this half bonus, the feature stands for it, initiative too."""
    halves = {replace(each, top_up=top_up) for each in rolls}
    if halves <= {replace(each, name="") for each in described.effects}:
        halves.add(replace(fifth.rolls_of(fifth.INITIATIVE), top_up=top_up))
        described.effects = [e for e in described.effects if replace(e, name="") not in halves]
        described.features.append(feature)


def _own_proficiencies(character: BeyondCharacter, described: Description) -> None:
    for each in character.custom_proficiencies or ():
        if each.type != _LANGUAGE and (name := fifth.usual_spelling(plain_name(each.name))):
            described.train(name, _LEVELS.get(each.proficiency_level or 1, 0))
            bonus = (each.misc_bonus or 0) + (each.magic_bonus or 0)
            described.give_bonus(BY_HAND, fifth.rolls_of(name), str(bonus))
            if each.stat_id in _ABILITIES:
                described.abilities[name] = _ABILITIES[each.stat_id]
            if each.override is not None:
                described.totals[name] = each.override


def _typed_values(character: BeyondCharacter, described: Description) -> None:
    for each in character.character_values or ():
        names, what = _BY_HAND.get(each.type_id or 0, ({}, ""))
        if str(each.value_type_id) == str(_TOOL_TYPE):
            described.left_out.append("A tool that was set by hand: the file has only its number.")
        elif names and each.value not in (None, ""):
            number, value = convert((each.value_id, each.value), tuple[int, int], strict=False)
            if number in names:
                _set_by_hand(names[number], what, value, described)


def _set_by_hand(name: str, what: str, value: int, described: Description) -> None:
    if what == "total":
        described.totals[name] = value
    elif what == "plus":
        described.give_bonus(BY_HAND, fifth.rolls_of(name), str(value))
    elif what == "ability" and value in _ABILITIES:
        described.abilities[name] = _ABILITIES[value]
    elif what == "level" and value in _LEVELS:
        earlier = described.proficiencies.pop(name, Proficiency(0))
        described.train(name, _LEVELS[value], earlier.source)
