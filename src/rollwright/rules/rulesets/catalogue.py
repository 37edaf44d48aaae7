"""Builds classes, species, cultures and backgrounds, for a ruleset or for one sheet."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from rollwright.files.reading import Problems
from rollwright.rules.rulesets.ruleset import Catalogue, CharacterClass, Origin, Skill
from rollwright.rules.rulesets.shape import CatalogueEntries, FeatureEntry, OriginEntry
from rollwright.values.names import Names, display_name

ORIGINS = {"species": "species", "cultures": "culture", "backgrounds": "background"}
"""Each section, and what one of its entries is called."""


class CatalogueReader(Struct, frozen=True):
    """It holds the names that an entry can use."""

    abilities: Names[Skill]
    trainable: Names[Skill]
    tools: Names[Skill]
    features: Names[FeatureEntry]
    problems: Problems
    prefix: str = ""
    """Where the sections are in their file."""

    def read(self, entries: CatalogueEntries, beside: Catalogue | None = None) -> Catalogue:
        """An entry takes the place of any namesake in the catalogue `beside` it."""
        classes = [*(beside.classes if beside else ()), *self._classes(entries)]
        origins = {
            section: Names(
                noun,
                [*getattr(beside, section, ()), *self._origins(section, getattr(entries, section))],
            )
            for section, noun in ORIGINS.items()
        }
        return Catalogue(classes=Names("class", classes), **origins)

    def _classes(self, entries: CatalogueEntries) -> Iterator[CharacterClass]:
        each = self.problems.each
        for name, entry in entries.classes.items():
            where = f"{self.prefix}classes.{name}"
            saves = each(f"{where}.saves", entry.saves, self.abilities.find)
            yield CharacterClass(
                display_name(name),
                entry.picks,
                each(f"{where}.skills", entry.skills, self.trainable.exact),
                entry.expertise,
                entry.mark,
                tuple(ability.name for ability in saves),
                each(f"{where}.tools", entry.tools, self.tools.exact),
                self._by_level(f"{where}.features", entry.features),
                self._by_level(f"{where}.offers", entry.offers),
            )

    def _by_level(self, where: str, levels: Mapping[str, int]) -> dict[str, int]:
        return {
            feature.name: level
            for name, level in levels.items()
            for feature in self.problems.each(where, [name], self.features.exact)
        }

    def _origins(self, section: str, entries: Mapping[str, OriginEntry]) -> Iterator[Origin]:
        each = self.problems.each
        for name, entry in entries.items():
            where = f"{self.prefix}{section}.{name}"
            features = each(f"{where}.features", entry.features, self.features.exact)
            yield Origin(
                display_name(name),
                each(f"{where}.skills", entry.skills, self.trainable.exact),
                entry.mark,
                each(f"{where}.tools", entry.tools, self.tools.exact),
                tuple(feature.name for feature in features),
            )
