"""What a character keeps when they are imported again.

That is all that was done to their sheet here, and whatever the new file does not speak of.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict, replace

from rollwright.dice.tree import variables_in
from rollwright.errors import NotAllowedError, counted, listed
from rollwright.files.reading import Problems, read
from rollwright.files.toml import parse_toml
from rollwright.rules.importing.description import CLASS, Description
from rollwright.rules.rulesets.shape import CatalogueEntries
from rollwright.rules.sheets.shape import GrantEntry, SheetFile
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import key, variable_name

_KEPT = (
    *("species", "culture", "background", "lost_tools", "lost_features"),
    *("starting_scores", "starting_modifiers", "attacks", "spells", "missing_parts"),
    "tool_abilities",
)
_KEPT_UNLESS_WHOLE = ("skill_abilities", "bonuses")
_TRAINING = ("class_skills", "expertise", "tiers", "imported")


def keys_of(text: str) -> SheetFile:
    """Of a legal sheet."""
    return read(SheetFile, parse_toml(text, ""), Problems(""))


class Update:
    """One character's sheet as it stands, about to meet a new file."""

    def __init__(self, text: str, sheet: Sheet) -> None:
        self.sheet = sheet
        self._file = keys_of(text)

    def completed(self, new: Description) -> Description:
        """The description, with what is kept among the keys that it has `stated`."""
        old, stated = self._file, new.stated
        names = (*_KEPT, *(() if new.is_whole else _KEPT_UNLESS_WHOLE))
        names += () if new.gives_training else _TRAINING
        kept = {name: getattr(stated, name) or getattr(old, name) for name in names}
        if not new.is_whole:
            kept["saves"] = old.saves if stated.saves is None else stated.saves
        for name in ("tools", "features"):
            earlier = self._chosen(name) if new.is_whole else getattr(old, name)
            kept[name] = (*getattr(stated, name), *earlier)
        own = {name: getattr(old.own, name) | each for name, each in asdict(stated.own).items()}
        blank = self.sheet.modifiers.keys() - new.scores.keys() - stated.modifiers.keys()
        modifiers = {name: self.sheet.modifiers[name] for name in blank - self.sheet.scores.keys()}
        classes, level = self._levels(new)
        stated = replace(
            stated,
            **kept,
            own=CatalogueEntries(**own),
            modifiers={k: v for k, v in sorted(modifiers.items()) if v} | stated.modifiers,
            grants=(*stated.grants, *self._grants(new, level)),
        )
        return replace(
            new,
            name=self.sheet.name,
            classes=classes,
            level=level,
            scores={k: v for k, v in self.sheet.scores.items() if k in blank} | new.scores,
            proficiencies={
                name: replace(each, source=each.source or self._source_of(name))
                for name, each in new.proficiencies.items()
            },
            stated=stated,
        )

    def _chosen(self, field: str) -> list[str]:
        """The members of a list that no import gave."""
        imported = {*map(key, self._file.imported.get(field, ()))}
        return [each for each in getattr(self._file, field) if key(each) not in imported]

    def _levels(self, new: Description) -> tuple[dict[str, int], int]:
        earlier = self.sheet.classes
        if new.classes or new.is_whole:
            classes = {k: v or self.sheet.level for k, v in new.classes.items()}
            return classes, sum(classes.values()) or 1
        level = new.level or self.sheet.level
        if len(earlier) > 1 and level != self.sheet.level:
            raise NotAllowedError(
                f"{self.sheet.name} has several classes. Give the level of each, under Class."
            )
        return dict(earlier) if len(earlier) > 1 else dict.fromkeys(earlier, level), level

    def _grants(self, new: Description, level: int) -> Iterable[GrantEntry]:
        stated = {key(each.source) for each in new.stated.grants}
        # One that was typed in for an item would count twice, now that the file brings the item.
        brought = {key(each.name) for each in new.effects}
        for grant in self._file.grants:
            is_feature = grant.does_something
            is_replaced = grant.imported and (new.is_whole if is_feature else new.gives_training)
            if not (
                is_replaced or key(grant.source) in (stated | brought if is_feature else stated)
            ):
                yield replace(grant, level=grant.level and min(grant.level, level))

    def _source_of(self, skill: str) -> str:
        """A roster does not say where a proficiency came from, but the last import may have."""
        if skill in self._file.imported.get("class_skills", ()):
            return CLASS
        grants = (each for each in self._file.grants if each.imported and skill in each.points)
        return next((each.source for each in grants), "")

    def with_choices(self, file: SheetFile, new: Sheet, left_out: list[str]) -> SheetFile:
        """Make the player's picks and spend their points again, as far as `new` has room."""
        rules, before = new.rules, self.sheet
        if not (new.budget and rules.points):
            return file
        first = next(map(new.catalogue.classes.exact, new.classes), None)
        picks, experts = (
            [rules.trainable.exact(each) for each in self._chosen(field)]
            for field in ("class_skills", "expertise")
        )
        allowed = (each.name for each in picks if first and each in (first.skills or rules.skills))
        class_skills = _filled(file.class_skills, allowed, first.picks if first else 0)
        slots = len(file.expertise) + new.budget.expertise_left
        points = {}
        for name, training in before.trained.items():
            given = new.trained[name].points if name in new.trained else 0
            given += name in class_skills[len(file.class_skills) :]
            points[name] = min(training.free_points, max(new.budget.cap - given, 0))
            if not file.points and (back := training.free_points - points[name]):
                left_out.append(f"{counted(back, 'free point')} in {name}: it is full now.")
        # Free points come from an ability as it was at creation.
        dated = [
            rules.abilities.find(e).name for e in file.starting_scores | file.starting_modifiers
        ]
        starting = {
            name: modifier
            for name, modifier in before.modifiers.items()
            if variable_name(name) in variables_in(rules.points.at_creation)
            if name not in dated and modifier != new.modifiers[name]
        }
        return replace(
            file,
            class_skills=class_skills,
            expertise=_filled(file.expertise, (each.name for each in experts), slots),
            points=file.points or {name: spent for name, spent in points.items() if spent},
            starting_modifiers=file.starting_modifiers | starting,
        )


def kept_in(file: SheetFile, new: Description) -> list[str]:
    """What an updated sheet has that the `new` file did not give, in words."""

    def chosen(field: str) -> list[str]:
        given = {*map(key, (*file.imported.get(field, ()), *getattr(new.stated, field)))}
        return [each for each in getattr(file, field) if key(each) not in given]

    stated = {each.source for each in new.stated.grants}
    parts = {
        "free points in": [] if new.stated.points else [*file.points],
        "the class pick of": chosen("class_skills"),
        "Expertise in": chosen("expertise"),
        "the tools": chosen("tools"),
        "what came from": [e.source for e in file.grants if not (e.imported or e.source in stated)],
    }
    return [f"{what} {listed(dict.fromkeys(names))}" for what, names in parts.items() if names]


def _filled(made: Sequence[str], earlier: Iterable[str], slots: int) -> tuple[str, ...]:
    return (*dict.fromkeys([*made, *earlier]),)[: max(slots, len(made))]
