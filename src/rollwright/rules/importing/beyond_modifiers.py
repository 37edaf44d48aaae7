"""Finds which of a D&D Beyond character's modifiers count now, and what each came from."""

from collections.abc import Iterator

from msgspec import Struct

from rollwright.rules.importing.beyond_shape import (
    BeyondCharacter,
    BeyondClass,
    BeyondModifier,
    Definition,
)
from rollwright.rules.importing.description import plain_name


class LiveModifier(Struct, frozen=True):
    modifier: BeyondModifier
    group: str
    """`race`, `class`, `background`, `feat` or `item`."""
    source: str


def held_features(character: BeyondCharacter) -> Iterator[tuple[BeyondClass, Definition]]:
    """The class features that have been reached, and not replaced by an optional one."""
    replaced = {each.affected_class_feature_id for each in character.optional_class_features or ()}
    replaced.discard(None)
    for held in character.classes:
        for feature in held.features:
            if (feature.required_level or 1) <= held.level and feature.id not in replaced:
                yield held, feature


def live_modifiers(character: BeyondCharacter) -> Iterator[LiveModifier]:
    for group, holders in (("race", character.traits), ("feat", character.feats or [])):
        names = {each.what.id: each.what.name for each in holders}
        names |= {id_: names.get(parent) for id_, parent in _options(character, group).items()}
        for each in character.modifiers.get(group) or ():
            yield _live(each, group, names.get(each.component_id))
    for each in character.modifiers.get("background") or ():
        yield _live(each, "background", character.background and character.background.what.name)
    yield from _of_classes(character)
    # `modifiers.item` also lists what is only carried. Two of one item do not add up.
    in_use = (each.what for each in character.inventory or () if each.is_in_use)
    for item in {(each.id, each.name): each for each in in_use}.values():
        yield from (_live(each, "item", item.name) for each in item.granted_modifiers or ())


def _of_classes(character: BeyondCharacter) -> Iterator[LiveModifier]:
    first = next((each for each in character.classes if each.is_starting_class), None)
    held = {feature.id: (owner, feature.name) for owner, feature in held_features(character)}
    optional = {each.class_feature_id for each in character.optional_class_features or ()}
    options = _options(character, "class")
    can_trace = any(each.features for each in character.classes)
    for each in character.modifiers.get("class") or ():
        feature = options.get(each.component_id, each.component_id)
        owner, name = held.get(feature, (first, None))
        is_held = feature in held or feature in optional or not (feature and can_trace)
        # A later class lists all that it would have given as the first.
        is_only_for_first = each.type == "proficiency" and each.available_to_multiclass is False
        if is_held and not (is_only_for_first and first and owner is not first):
            yield _live(each, "class", name)


def _options(character: BeyondCharacter, group: str) -> dict[int | None, int | None]:
    """What each chosen option belongs to."""
    chosen = (character.options or {}).get(group) or ()
    return {each.what.id: each.component_id for each in chosen if each.what.id}


def _live(modifier: BeyondModifier, group: str, source: object) -> LiveModifier:
    name = plain_name(source) if isinstance(source, str) else ""
    return LiveModifier(modifier, group, name or {"race": "Species"}.get(group, group.title()))
