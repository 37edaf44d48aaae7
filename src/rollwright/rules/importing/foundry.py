"""Reads an actor that Foundry VTT's dnd5e system exported, from 1.x to 5.x."""

import re
from collections.abc import Iterator
from fractions import Fraction

from msgspec import convert

from rollwright.errors import NotAllowedError, quoted
from rollwright.rules.effects import Effect
from rollwright.rules.importing import fifth_edition as fifth
from rollwright.rules.importing.description import (
    BACKGROUND,
    BY_HAND,
    CLASS,
    Description,
    plain_name,
)
from rollwright.rules.importing.foundry_shape import ActorItem, Data, FoundryActor, at, entries
from rollwright.rules.importing.foundry_values import ActorValues

_ABILITIES = {name[:3].lower(): name for name in fifth.ABILITIES}
_OPTIONAL_ABILITIES = {"hon": "Honor", "san": "Sanity"}
# fmt: off
_SKILLS = {
    "acr": "Acrobatics", "ani": "Animal Handling", "arc": "Arcana", "ath": "Athletics",
    "dec": "Deception", "his": "History", "ins": "Insight", "itm": "Intimidation",
    "inv": "Investigation", "med": "Medicine", "nat": "Nature", "prc": "Perception",
    "prf": "Performance", "per": "Persuasion", "rel": "Religion", "slt": "Sleight of Hand",
    "ste": "Stealth", "sur": "Survival",
}
_TOOLS = {
    **{each: f"{each.title()}'s Supplies" for each in (
        "alchemist", "brewer", "calligrapher", "painter",
    )},
    **{each: f"{each.title()}'s Tools" for each in (
        "carpenter", "cartographer", "cobbler", "glassblower", "jeweler", "leatherworker", "mason",
        "potter", "smith", "tinker", "weaver", "woodcarver",
    )},
    "card": "Playing Card Set", "chess": "Chess Set", "cook": "Cook's Utensils", "dice": "Dice Set",
    "disg": "Disguise Kit", "forg": "Forgery Kit", "herb": "Herbalism Kit", "panflute": "Pan Flute",
    "navg": "Navigator's Tools", "pois": "Poisoner's Kit", "thief": "Thieves' Tools",
    "art": "Every artisan's tool", "game": "Every gaming set", "music": "Every musical instrument",
    "vehicle": "Vehicles",
    **{each: f"Vehicles ({each})" for each in ("air", "land", "space", "water")},
}
"""Any other key, such as `lute`, is its tool's name."""
# fmt: on
_FEATURES = {
    "halflingLucky": fifth.LUCKY,
    "jackOfAllTrades": fifth.JACK_OF_ALL_TRADES,
    "reliableTalent": fifth.RELIABLE_TALENT,
}
_VERSION_PATHS = (
    "_stats.exportSource.systemVersion",
    "flags.exportSource.systemVersion",
    "_stats.systemVersion",
)
_SYSTEM_PATHS = ("_stats.systemId", "flags.exportSource.system", "systemId")
_NEWEST_SEEN = 5
_ROLL = ("mode", "min", "max")
_ID = re.compile(r"(?=.+[A-Z0-9].*[A-Z0-9])[A-Za-z0-9]{16}")


def is_from_foundry(data: Data) -> bool:
    document = _unwrapped(data)
    return isinstance(document.get("type"), str) and any(
        isinstance(document.get(each), dict) for each in ("system", "data")
    )


def foundry_description(data: Data) -> Description:
    actor = convert(document := _unwrapped(data), FoundryActor, strict=False)
    _refuse_other_documents(actor, data, document)
    described = Description(name=plain_name(actor.name), is_whole=True)
    values = ActorValues(actor, described)
    _origins(actor, described)
    _abilities(values, described)
    _proficiencies(actor, values, described)
    _tool_items(actor, described)
    _flags(actor, values, described)
    for path, rolls in _modifiable(values):
        _modifiers(values, path, rolls, described)
    _possessions(actor, described)
    version = str(next(filter(None, (at(document, each) for each in _VERSION_PATHS)), ""))
    if (major := re.match("[0-9]{1,3}", version)) and int(major[0]) > _NEWEST_SEEN:
        described.left_out.append(
            f"Whatever dnd5e {major[0]} keeps in new places. Compare the bonuses with Foundry's."
        )
    return described


def _unwrapped(data: Data) -> Data:
    return data["actor"] if isinstance(data.get("actor"), dict) else data


def _refuse_other_documents(actor: FoundryActor, *wrappers: Data) -> None:
    systems = {str(at(each, path) or "dnd5e") for each in wrappers for path in _SYSTEM_PATHS}
    if others := sorted(systems - {"dnd5e"}):
        raise NotAllowedError(f"It is from Foundry's {quoted(others[0])} system, not dnd5e.")
    if actor.type not in ("character", "npc"):
        raise NotAllowedError(f"It is a Foundry {quoted(actor.type)}, not a character or an NPC.")
    has_ranks = any(at(each, "rank") is not None for each in entries(actor.values.get("skills")))
    if has_ranks or not any(at(actor.values, f"abilities.{each}") for each in _ABILITIES):
        raise NotAllowedError("It is a Foundry actor, but not one of the dnd5e system.")


def _origins(actor: FoundryActor, described: Description) -> None:
    details = actor.values.get("details")
    first = at(details, "originalClass")
    for item in sorted(actor.of_type("class"), key=lambda each: not first or each.id != first):
        levels = 1 if item["levels"] in ("", None) else convert(item["levels"], int, strict=False)
        described.add_levels(item.name, levels)
    for field, kind in (("species", "race"), ("background", "background")):
        typed = text if isinstance(text := at(details, kind), str) else ""
        names = [
            *(each.name for each in actor.of_type(kind)),
            "" if _ID.fullmatch(typed) else typed,
        ]
        setattr(described, field, plain_name(names[0]))
    if actor.type == "npc":
        described.challenge = _challenge(at(details, "cr"))


def _challenge(stored: object) -> float:
    if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,4}|/[1-9])?", text := str(stored or 0)):
        raise NotAllowedError(f"Its challenge rating is {quoted(text)}. Correct that in Foundry.")
    return float(Fraction(text))


def _abilities(values: ActorValues, described: Description) -> None:
    for short, name in _ABILITIES.items():
        described.scores[name] = int(values.number(f"abilities.{short}.value", 10))
        described.train(fifth.save_of(name), min(values.number(f"abilities.{short}.proficient"), 2))
    for short, name in _OPTIONAL_ABILITIES.items():
        if (score := values.number(f"abilities.{short}.value", 10)) != 10:
            described.scores[name] = int(score)


def _trainable(values: ActorValues) -> Iterator[tuple[str, str]]:
    """The path and the name of each skill and tool that the actor or an effect mentions."""
    found = (re.match(r"(skills|tools)\.([^.]+)\.", path) for path in values.steps)
    for section, short in dict.fromkeys(each.groups() for each in found if each):
        name = _SKILLS.get(short, plain_name(short)) if section == "skills" else _tool(short)
        yield f"{section}.{short}", name


def _tool(short: str) -> str:
    return _TOOLS.get(short) or fifth.usual_spelling(plain_name(short).title())


def _proficiencies(actor: FoundryActor, values: ActorValues, described: Description) -> None:
    sources = {
        taught.rpartition(":")[2]: {"class": CLASS, "background": BACKGROUND}.get(item.type)
        or plain_name(item.name)
        for item in actor.items
        for taught in item.taught()
    }
    doubles_tools = values.flag("toolExpertise")
    for path, name in _trainable(values):
        multiple = min(values.number(f"{path}.value"), 2)
        if doubles_tools and multiple >= 1 and path.startswith("tools"):
            multiple = 2
        described.train(name, multiple, sources.get(path.partition(".")[2], ""))
        ability = (_ABILITIES | _OPTIONAL_ABILITIES).get(values.text(f"{path}.ability"))
        if ability and ability != fifth.SKILLS.get(name):
            described.abilities[name] = ability
    before_2_2 = at(actor.values, "traits.toolProf")
    typed = str(at(before_2_2, "custom") or "").split(";")
    names = [*map(_tool, map(str, entries(at(before_2_2, "value")))), *map(plain_name, typed)]
    for name in filter(None, names):
        described.train(fifth.usual_spelling(name), 1)


def _tool_items(actor: FoundryActor, described: Description) -> None:
    """Owning a tool is no proficiency, though the item can say that its owner has one."""
    magical = {}
    for item in actor.of_type("tool"):
        base = item["type.baseItem"] or item["baseItem"]
        name = _tool(str(base)) if base else fifth.usual_spelling(plain_name(item.name))
        described.tools.append(name)
        group = described.proficiencies.get(_tool(str(item["type.value"] or item["toolType"])))
        multiple = convert(item["proficient"] or 0, float | bool, strict=False)
        described.train(name, min(max(group.multiple if group else 0, multiple), 2))
        if ability := _ABILITIES.get(str(item["ability"])):
            described.abilities.setdefault(name, ability)
        if item["bonus"] and item.is_attuned:
            magical[name] = item
    for name, item in magical.items():  # only one of a kind can be used at a time
        described.give_bonus(item.name or name, fifth.rolls_of(name), str(item["bonus"]))


def _flags(actor: FoundryActor, values: ActorValues, described: Description) -> None:
    described.features += [name for flag, name in _FEATURES.items() if values.flag(flag)]
    for item in actor.of_type("feat"):
        described.give_named(plain_name(item.name))
    # Foundry reads two flags by the world's edition of the rules, which an export does not give.
    is_2024 = any(str(each["source.rules"]) == "2024" for each in actor.of_type("class"))
    initiative = fifth.rolls_of(fifth.INITIATIVE)
    if values.flag("remarkableAthlete") and not is_2024:
        described.features.append(fifth.REMARKABLE_ATHLETE)
    if values.flag("initiativeAlert"):
        described.give("Alert", initiative, plus=fifth.PROFICIENCY_BONUS if is_2024 else "5")
    if source := values.flag("initiativeAdv"):
        described.give(source, initiative, advantage=True)
    if values.flag("initiativeHalfProf"):
        described.train(fifth.INITIATIVE, 0.5)
    if values.flag("observantFeat"):
        described.give("Observant", fifth.rolls_of("Investigation", "Perception"), passive=5)
    for name in fifth.ABILITIES if values.flag("diamondSoul") else ():
        described.train(fifth.save_of(name), 1)
    if (ability := _ABILITIES.get(values.text("attributes.init.ability"))) not in (
        None,
        "Dexterity",
    ):
        described.give(BY_HAND, initiative, plus=f"@{ability} - @dexterity".lower())


def _modifiable(values: ActorValues) -> Iterator[tuple[str, Effect]]:
    """Each path that can hold a bonus or a way of rolling, with the rolls that it is for."""
    yield "bonuses.abilities.check", fifth.CHECKS
    yield "bonuses.abilities.skill", fifth.SKILL_CHECKS
    yield "bonuses.abilities.save", fifth.SAVES
    for short, name in _ABILITIES.items():
        save = fifth.rolls_of(fifth.save_of(name))
        for kind, rolls in (("check", fifth.checks_with(name)), ("save", save)):
            yield f"abilities.{short}.bonuses.{kind}", rolls
            yield from ((f"abilities.{short}.{kind}.roll.{each}", rolls) for each in _ROLL)
    for path, name in _trainable(values):
        for each in ("bonuses.check", "bonuses.passive", *(f"roll.{each}" for each in _ROLL)):
            yield f"{path}.{each}", fifth.rolls_of(name)
    # Before 2.1 the typed bonus is `value`, and a stored `bonus` is a stale copy of it.
    typed = "value" if "attributes.init.value" in values.steps else "bonus"
    for each in (typed, *(f"roll.{each}" for each in _ROLL)):
        yield f"attributes.init.{each}", fifth.rolls_of(fifth.INITIATIVE)


def _modifiers(values: ActorValues, path: str, rolls: Effect, described: Description) -> None:
    kind = path.rpartition(".")[2]
    for step in values.standing(path):
        if (path, step.text.lstrip("+ ")) == ("attributes.init.bonus", "@prof"):  # Alert, in 2024
            described.give(step.source, rolls, plus=fifth.PROFICIENCY_BONUS)
        elif kind not in _ROLL and step.how in ("add", "override", "custom"):
            described.give_bonus(step.source, rolls, step.text, passive=kind == "passive")
        elif kind == "mode" and step.number in (1, -1):
            described.give(
                step.source, rolls, advantage=step.number == 1, disadvantage=step.number == -1
            )
        elif kind == "min" and step.number in range(2, 21):
            described.give(step.source, rolls, floor=int(step.number or 0))
        elif step.number != 0 and (kind, step.number) not in (("min", 1), ("max", 20)):
            described.leave_out(step.source, rolls, "no feature here can change a roll so")


def _possessions(actor: FoundryActor, described: Description) -> None:
    for item in filter(_is_noisy, actor.of_type("equipment")):
        described.give(item.name or "Armor", fifth.rolls_of("Stealth"), disadvantage=True)
    coins = {coin: at(actor.values, f"currency.{coin}") or 0 for coin in fifth.COINS}
    described.take_coins(convert(coins, dict[str, float], strict=False))
    if at(actor.values, "attributes.exhaustion") not in (None, 0, "0", ""):
        described.left_out.append("Exhaustion: it lasts only a while. Add it as an effect.")


def _is_noisy(armour: ActorItem) -> bool:
    marked = armour["stealth"] is True or "stealthDisadvantage" in entries(armour["properties"])
    return marked and armour["equipped"] is True
