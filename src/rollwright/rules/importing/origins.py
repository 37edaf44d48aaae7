"""Finds an imported character's classes, species and background in the rules, or defines them."""

import re
from collections.abc import Collection, Sequence

from msgspec.structs import asdict, replace

from rollwright.errors import quoted
from rollwright.files.reading import Problems
from rollwright.rules.rulesets.ruleset import CharacterClass, Origin, Ruleset, Skill
from rollwright.rules.rulesets.shape import CatalogueEntries, ClassEntry, OriginEntry
from rollwright.rules.sheets.loading import catalogue_of
from rollwright.values.names import display_name, key


class OriginFinder:
    """It gathers, in `own`, the entries that the sheet must define for itself."""

    def __init__(self, rules: Ruleset, defined: CatalogueEntries, problems: Problems) -> None:
        self._rules = rules
        self._known = catalogue_of(rules, defined, problems)
        self._defined = asdict(defined)
        self.own = CatalogueEntries()

    def class_called(self, name: str) -> CharacterClass | None:
        self._keep("classes", name)
        return self._known.classes.get(name)

    def new_class(self, name: str, picks: int, saves: Sequence[str]) -> CharacterClass:
        self._define("classes", name, ClassEntry(picks, saves=tuple(saves)))
        return CharacterClass(display_name(name), picks, (), (), None, tuple(saves))

    def chosen(self, section: str, name: str) -> Origin | None:
        """One that was chosen under these rules, and so gives whatever they say."""
        self._keep(section, name)
        found: Origin | None = getattr(self._known, section).get(name)
        return found

    def origin(
        self, section: str, name: str, held: Collection[Skill], recorded: Sequence[Skill]
    ) -> Origin:
        """The rules' own serves only if it teaches nothing but what the file `recorded` as coming
        from it, or else what is `held`. Otherwise a namesake takes its place.
        """
        known = self.chosen(section, name)
        teaches = (*known.skills, *(known.tools if self._rules.points else ())) if known else ()
        if known and all(each in (recorded or held) for each in teaches):
            return known
        taught = [each for each in recorded or teaches if each in held and self._rules.points]
        skills = tuple(each for each in taught if each.kind == "skill")
        kin = known or self._kin(section, name)
        features = kin.features if kin else ()
        entry = OriginEntry((*(each.name for each in skills),), features=features)
        self._define(section, known.name if known else name, entry)
        return Origin(known.name if known else display_name(name), skills, None, (), features)

    def likely_meant(self, name: str) -> str:
        """A remark on a class that may be misspelt, or nothing."""
        from difflib import get_close_matches  # slow to import

        known = {key(each.name): each.name for each in self._rules.classes}
        close = get_close_matches(key(name), known, 1, cutoff=0.6) if known else []
        return f" If {quoted(name)} means {known[close[0]]}, spell it so." if close else ""

    def _kin(self, section: str, name: str) -> Origin | None:
        """A Lightfoot Halfling has what any halfling has."""
        known = getattr(self._known, section)
        return next(filter(None, map(known.get, re.findall(r"[\w-]+", name))), None)

    def _keep(self, section: str, name: str) -> None:
        for written, entry in self._defined[section].items():
            if key(written) == key(name):
                self._define(section, written, entry)

    def _define(self, section: str, name: str, entry: ClassEntry | OriginEntry) -> None:
        others = {k: v for k, v in getattr(self.own, section).items() if key(k) != key(name)}
        self.own = replace(self.own, **{section: others | {name: entry}})
