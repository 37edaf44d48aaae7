"""Writes a character's classes, origins, features and saves."""

from collections.abc import Mapping

from rollwright.errors import NotAllowedError
from rollwright.rules.editing.changes import Revise
from rollwright.rules.editing.document import Document
from rollwright.rules.rulesets.catalogue import ORIGINS
from rollwright.rules.rulesets.ruleset import Skill
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import display_name, listed_names, many, one_line, slug


def define(document: Document, sheet: Sheet, change: Revise) -> None:
    """Add the sheet's own entries. They are chosen once the sheet has been read with them."""
    rules = sheet.rules
    for name, picks in change.own_class.items():
        _put_own(document, sheet, "classes", name, {"picks": picks})
    for name, features in change.own_species.items():
        found = [rules.features.find(each).name for each in filter(None, listed_names(features))]
        _put_own(document, sheet, "species", name, {"features": found})
    for section, entries in (
        ("cultures", change.own_culture),
        ("backgrounds", change.own_background),
    ):
        for name, names in entries.items():
            taught = [*map(rules.trainable.find, filter(None, listed_names(names)))]
            entry = {
                f"{kind}s": [e.slug for e in taught if e.kind == kind] for kind in ("skill", "tool")
            }
            _put_own(document, sheet, section, name, {k: v for k, v in entry.items() if v})


def _put_own(
    document: Document, sheet: Sheet, section: str, written: str, entry: Mapping[str, object]
) -> None:
    name = display_name(one_line(written, "A name"))
    if getattr(sheet.rules, section).get(name):
        raise NotAllowedError(f"The rules already have {name}. Choose that, or another name.")
    document.put_nested(["own", section, name], entry)


def choose(document: Document, sheet: Sheet, change: Revise) -> None:
    known, rules = sheet.catalogue, sheet.rules
    for section, noun in ORIGINS.items():
        chosen = next(iter(getattr(change, f"own_{noun}")), getattr(change, noun))
        if chosen is not None:
            document.put(noun, chosen and getattr(known, section).find(chosen).name)
    if change.classes:
        for name in sheet.classes:
            document.put_entry("classes", name, None)
        for name, level in change.classes.items():
            document.put_entry("classes", known.classes.find(name).name, level)
        if document.get("level") is not None:
            document.put("level", sum(change.classes.values()))
    if change.saves is not None:
        abilities = map(rules.abilities.find, filter(None, listed_names(change.saves)))
        document.put("saves", [*dict.fromkeys(slug(each.name) for each in abilities)])


def set_features(document: Document, sheet: Sheet, change: Revise) -> None:
    rules = sheet.rules
    for feature in map(rules.features.find, many(change.drop_features)):
        if document.lists("features", feature.name):
            document.remove_from("features", feature.name)
        elif feature.name in (each.name for each in sheet.features):
            document.add_to("lost_features", feature.name)
        else:
            raise NotAllowedError(f"{sheet.name} has no {feature.name}. Name a feature they have.")
    for feature in map(rules.features.find, many(change.features)):
        if feature.name not in (each.name for each in sheet.features):
            document.add_to("features", feature.name)


def brings(sheet: Sheet, tool: Skill) -> bool:
    """Whether the character's starting class or an origin comes with this tool."""
    known = sheet.catalogue
    givers = [known.classes.get(name) for name in [*sheet.classes][:1]]
    givers += [
        getattr(known, each).get(getattr(sheet, noun) or "") for each, noun in ORIGINS.items()
    ]
    return any(tool in each.tools for each in givers if each)
