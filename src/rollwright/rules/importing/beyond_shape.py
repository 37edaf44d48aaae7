"""The parts of a D&D Beyond character that bear on a check. No account field is among them."""

from typing import Any

from msgspec import Struct, field


class _Part(Struct, rename="camel"):
    """Nearly any key can be null."""


class _Dice(_Part):
    dice_string: str | None = None


class BeyondModifier(_Part):
    type: str | None = None
    sub_type: str | None = None
    friendly_subtype_name: str | None = None
    value: int | None = None
    dice: _Dice | None = None
    stat_id: int | None = None
    bonus_types: list[int] | None = None
    restriction: str | None = None
    component_id: int | None = None
    entity_type_id: int | None = None
    available_to_multiclass: bool | None = None


class _GrantedFeat(_Part):
    name: str | None = None


class Definition(_Part):
    """What a class, a feature, a feat, a background or an item is."""

    id: int | None = None
    name: str | None = None
    required_level: int | None = None
    class_features: "list[Definition] | None" = None
    granted_feats: list[_GrantedFeat] | None = None
    granted_modifiers: list[BeyondModifier] | None = None
    can_equip: bool | None = None
    can_attune: bool | None = None
    is_consumable: bool | None = None
    stealth_check: int | None = None


class Held(_Part):
    """Something that the character has."""

    definition: Definition | None = None
    component_id: int | None = None
    equipped: bool | None = None
    is_attuned: bool | None = None

    @property
    def what(self) -> Definition:
        return self.definition or Definition()

    @property
    def is_in_use(self) -> bool:
        what = self.what
        if what.can_attune and not self.is_attuned:
            return False
        if what.can_equip or self.equipped:
            return bool(self.equipped)
        return bool(what.can_attune) or not what.is_consumable


class BeyondClass(Held):
    level: int = 1
    is_starting_class: bool | None = None
    subclass_definition: Definition | None = None
    class_features: list[Held] | None = None

    @property
    def features(self) -> list[Definition]:
        """Those of later levels too."""
        subclass = self.subclass_definition or Definition()
        own = (each.what for each in self.class_features or ())
        return [*own, *(self.what.class_features or ()), *(subclass.class_features or ())]


class _Race(_Part):
    full_name: str | None = None
    racial_traits: list[Held] | None = None


class _Background(Held):
    has_custom_background: bool | None = None
    custom_background: Definition | None = None


class _Stat(_Part):
    id: int
    value: int | None = None


class TypedValue(_Part):
    """Something that the player set by hand."""

    type_id: int | None = None
    value: Any = None
    value_id: int | str | None = None
    value_type_id: int | str | None = None


class OwnProficiency(_Part):
    name: str | None = None
    type: int | None = None
    stat_id: int | None = None
    proficiency_level: int | None = None
    misc_bonus: int | None = None
    magic_bonus: int | None = None
    override: int | None = None


class _OptionalFeature(_Part):
    class_feature_id: int | None = None
    affected_class_feature_id: int | None = None


class BeyondCharacter(_Part, kw_only=True):
    name: str | None = None
    stats: list[_Stat]
    bonus_stats: list[_Stat] | None = None
    override_stats: list[_Stat] | None = None
    classes: list[BeyondClass]
    race: _Race | None = None
    background: _Background | None = None
    feats: list[Held] | None = None
    inventory: list[Held] | None = None
    currencies: dict[str, float | None] | None = None
    modifiers: dict[str, list[BeyondModifier] | None] = field(default_factory=dict)
    options: dict[str, list[Held] | None] | None = None
    optional_class_features: list[_OptionalFeature] | None = None
    character_values: list[TypedValue] | None = None
    custom_proficiencies: list[OwnProficiency] | None = None
    conditions: list[Any] | None = None

    @property
    def traits(self) -> list[Held]:
        return (self.race.racial_traits if self.race else None) or []
