"""Small characters in the shapes that Foundry and D&D Beyond export."""

import json

import rollwright

SHORT = ("str", "dex", "con", "int", "wis", "cha")


def imported(data, rules="srd-5e", name="hero.json"):
    content = data if isinstance(data, bytes) else json.dumps(data).encode()
    return rollwright.import_sheets(rollwright.FileContents(name, content), rules=rules).characters[
        0
    ]


def bonuses(character, *skills):
    rated = rollwright.ratings(character.sheet)
    return [rated[each].bonus for each in skills]


def actor(*items, root="system", kind="character", classes=None, scores=None, **parts):
    """A Fighter 5 (+3) with Strength 16, Dexterity 14 and the rest 10, unless told otherwise."""
    top = {key: parts.pop(key) for key in ("name", "flags", "effects", "_stats") if key in parts}
    scores = {"str": 16, "dex": 14} | (scores or {})
    abilities = {each: {"value": scores.get(each, 10), "proficient": 0} for each in SHORT}
    for each, more in parts.pop("abilities", {}).items():
        abilities[each] |= more
    levels = {"Fighter": 5} if classes is None else classes
    items = [*(item(name, "class", levels=level) for name, level in levels.items()), *items]
    items = [{root if key == "system" else key: each[key] for key in each} for each in items]
    values = {"abilities": abilities, **parts}
    return {"name": "Io", "type": kind, root: values, "items": items} | top


def item(name, kind="equipment", *effects, **values):
    return {"_id": name, "name": name, "type": kind, "system": values, "effects": [*effects]}


def effect(*changes, **keys):
    made = [{"key": key, "mode": mode, "value": value} for key, mode, value in changes]
    return {"name": "Magic", "transfer": True, "disabled": False, "changes": made} | keys


def beyond(*, scores=(16, 14, 10, 10, 10, 10), classes=None, inventory=(), more=None, **modifiers):
    """Likewise. Modifiers are given by their group, with `cls` for class."""
    modifiers["class"] = modifiers.pop("cls", [])
    character = {
        "name": "Io",
        "username": "account-holder",
        "stats": [{"id": at, "value": each} for at, each in enumerate(scores, start=1)],
        "classes": classes or [beyond_class("Fighter", 5)],
        "race": {"fullName": "Reborn", "baseRaceName": "Lineages", "racialTraits": []},
        "background": {"definition": {"name": "Sage", "description": "Rulebook text"}},
        "modifiers": modifiers,
        "inventory": [*inventory],
    }
    return {"id": 1, "success": True, "data": character | (more or {})}


def beyond_class(name, level, *features, first=True):
    held = [{"definition": {"id": id_, "name": n, "requiredLevel": at}} for id_, n, at in features]
    return {
        "definition": {"name": name},
        "level": level,
        "isStartingClass": first,
        "classFeatures": held,
    }


def modifier(kind, sub_type, value=None, **keys):
    return {"type": kind, "subType": sub_type, "value": value, "isGranted": False} | keys


def carried(name, *modifiers, equipped=True, attuned=False, **definition):
    what = {"name": name, "canEquip": True, "grantedModifiers": [*modifiers]} | definition
    return {"equipped": equipped, "isAttuned": attuned, "definition": what}


def typed(*values):
    return {
        "characterValues": [
            {"typeId": kind, "valueId": str(which), "value": value} for kind, which, value in values
        ]
    }
