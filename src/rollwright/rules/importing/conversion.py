"""Turns a description into the keys of a sheet, under any rules that can hold it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from rollwright.arguments import copied
from rollwright.errors import listed
from rollwright.files.reading import Problems
from rollwright.rules.effects import Effect
from rollwright.rules.importing import fifth_edition as fifth
from rollwright.rules.importing.description import BACKGROUND, CLASS, Description, Proficiency
from rollwright.rules.importing.origins import OriginFinder
from rollwright.rules.importing.training import with_points, with_tiers
from rollwright.rules.rulesets.ruleset import CharacterClass, Origin, Ruleset, Skill
from rollwright.rules.sheets.shape import GrantEntry, SheetFile
from rollwright.values.names import key

Value = TypeVar("Value")

_USUAL_PICKS = 2
_PARTS = {
    0.5: ("Half proficiency", " / 2"),
    1: ("Proficiency", ""),
    2: ("Double proficiency", " * 2"),
}
_ONE_AND_A_HALF = ("Proficiency and a half", " * 3 / 2")


class Conversion:
    """Its steps fill in `file`, which starts as the keys that need no converting."""

    def __init__(self, described: Description, rules: Ruleset, problems: Problems) -> None:
        self._described = described
        self._rules = rules
        self._finder = OriginFinder(rules, described.stated.own, problems)
        self._effects = [*described.effects]
        self.left_out = [*described.left_out]
        self.file = replace(described.stated, name=described.name)
        self._held = self._known_proficiencies()
        self.totals = {each.name: n for each, n in self._known(described.totals).items()}
        """Those that were typed over the calculated bonuses."""

    def sheet_keys(self) -> SheetFile:
        self._abilities()
        if self._described.challenge is None:
            self._character()
        else:
            self._stat_block(self._described.challenge)
        self._tools()
        self._grants()
        return replace(self.file, own=self._finder.own, imported=self._imported())

    def _imported(self) -> dict[str, tuple[str, ...]]:
        """What a list has gained, beside what was stated as it is."""
        stated = self._described.stated
        lists = dict(stated.imported)
        for field in ("class_skills", "expertise", "tools", "features"):
            chosen = {*map(key, getattr(stated, field))} - {*map(key, lists.get(field, ()))}
            lists[field] = tuple(e for e in getattr(self.file, field) if key(e) not in chosen)
        return {field: names for field, names in lists.items() if names}

    def _known(self, named: Mapping[str, Value]) -> dict[Skill, Value]:
        known = {}
        for name, value in sorted(named.items()):
            if skill := self._find(name):
                known[skill] = value
            else:
                self._lacks(name, "skill or tool")
        return known

    def _find(self, name: str) -> Skill | None:
        rules = self._rules
        found = rules.trainable.get(name) or rules.rolls.get(name) or rules.abilities.get(name)
        return found if found and (found.kind in rules.kinds or found.kind == "ability") else None

    def _lacks(self, name: str, what: str) -> None:
        self.left_out.append(f"{name}: {self._rules.name} has no such {what}.")

    def _known_proficiencies(self) -> dict[Skill, Proficiency]:
        """A share of the proficiency bonus that no tier or point can give becomes a feature."""
        held = {}
        features = self._described.features
        for skill, proficiency in self._known(self._described.proficiencies).items():
            multiple = int(2 * proficiency.multiple) / 2
            whole = int(multiple) if skill.kind in ("skill", "tool") else 0
            whole = whole or int(skill.kind == "save" and multiple >= 1)
            if whole:
                held[skill] = replace(proficiency, multiple=whole)
            is_covered = (
                multiple < 1 and skill.kind != "save" and fifth.JACK_OF_ALL_TRADES in features
            )
            if multiple > whole and not is_covered:
                source, share = _PARTS.get(multiple, _ONE_AND_A_HALF)
                top_up = fifth.PROFICIENCY_BONUS + share
                self._effects.append(Effect(source, skills=(skill.name,), top_up=top_up))
        return held

    def _abilities(self) -> None:
        scores, usual = {}, dict[str, dict[str, str]](skill={}, tool={})
        for name, score in self._described.scores.items():
            if ability := self._rules.abilities.get(name):
                # A stat block's 0 stands for no such ability, and adds as much as a 1.
                scores[ability.name] = score or int(self._described.challenge is not None)
            else:
                self._lacks(name, "ability")
        for name, used in self._described.abilities.items():
            skill = self._find(name)
            is_wanted = skill in self._held or name in self._described.tools
            if not self._rules.abilities.get(used):
                self._lacks(f"{used}, for {name}", "ability")
            elif skill and (skill.kind == "skill" or (skill.kind == "tool" and is_wanted)):
                usual[skill.kind][skill.name] = used
        blank = [
            e.name for e in self._rules.abilities if e.name not in scores | self.file.modifiers
        ]
        if blank and self._rules.uses_abilities:
            self.left_out.append(f"{listed(blank)}: with no score given, +0 counts.")
        self.file = replace(
            self.file,
            scores={e.name: scores[e.name] for e in self._rules.abilities if e.name in scores},
            skill_abilities=_laid_over(self.file.skill_abilities, usual["skill"]),
            tool_abilities=_laid_over(self.file.tool_abilities, usual["tool"]),
        )

    def _stat_block(self, challenge: float) -> None:
        rules, scores = self._rules, self.file.scores
        level = max(int(challenge), sum(self._described.classes.values()), 1)
        bonus = fifth.proficiency_at(level)
        bonuses = {}
        for skill, proficiency in self._held.items():
            ability = self._described.abilities.get(skill.name) or next(iter(skill.abilities), "")
            modifier = rules.modifier_of(scores.get(ability, 10))
            bonuses[skill.name] = modifier + bonus * int(proficiency.multiple)
        level = min(level, rules.highest_level)
        self.file = replace(
            self.file, level=level if level > 1 else None, bonuses=bonuses, tool_abilities={}
        )
        self._features(())

    def _character(self) -> None:
        described, rules = self._described, self._rules
        saves = [each.abilities[0] for each in self._held if each.kind == "save"]
        saves = [each.name for each in rules.abilities if each.name in saves]
        trained = {skill: each for skill, each in self._held.items() if skill.kind != "save"}
        untaught = dict(trained)
        origins = [*self._origins(untaught)]
        classes = [*self._classes(untaught, saves)]
        for tool in classes[0][0].tools if classes and rules.points else ():
            untaught.pop(tool, None)
        if described.is_whole and {*saves} != {*(classes[0][0].saves if classes else ())}:
            self.file = replace(self.file, saves=tuple(saves))
        if rules.points:
            experts = [skill for skill, each in trained.items() if each.multiple >= 2]
            experts += filter(None, map(rules.trainable.get, self.file.expertise))
            if experts and rules.points.expertise_adds is None:
                self.left_out.append(
                    f"Expertise in {listed(e.name for e in experts)}: {rules.name} has none."
                )
                experts = []
            self.file = with_points(self.file, classes, untaught, [*dict.fromkeys(experts)])
        else:
            self.file = with_tiers(self.file, rules, trained, trained.keys() - untaught.keys())
        due = [name for each in origins for name in each.features]
        due += [
            name for each, level in classes for name, at in each.features.items() if at <= level
        ]
        self._features(due)

    def _origins(self, untaught: dict[Skill, Proficiency]) -> Iterator[Origin]:
        """What an origin teaches is taken out of `untaught`."""
        finder, described = self._finder, self._described
        tiered = (self._find(name) for name in self.file.tiers)
        # With its own picks, a row can name a skill that two sources give.
        also = {*filter(None, tiered), *(self._held if self.file.class_skills else ())}
        for section, noun in (("species", "species"), ("backgrounds", "background")):
            if name := getattr(described, noun):
                source = BACKGROUND if noun == "background" else name
                recorded = [skill for skill, each in untaught.items() if each.source == source]
                origin = finder.origin(section, name, {*untaught, *also}, recorded)
                for skill in (*origin.skills, *(origin.tools if self._rules.points else ())):
                    untaught.pop(skill, None)
                self.file = replace(self.file, **{noun: origin.name})
                yield origin
            elif name := getattr(self.file, noun):
                yield self._chosen(section, noun, name)
        if name := self.file.culture:
            yield self._chosen("cultures", "culture", name)

    def _chosen(self, section: str, noun: str, name: str) -> Origin:
        origin = self._finder.chosen(section, name) or self._finder.origin(section, name, (), ())
        self.file = replace(self.file, **{noun: origin.name})
        return origin

    def _classes(
        self, untaught: dict[Skill, Proficiency], saves: Sequence[str]
    ) -> Iterator[tuple[CharacterClass, int]]:
        levels: dict[str, int] = {}
        for name, given in self._described.classes.items():
            level = given or 1
            found = self._finder.class_called(name)
            if found is None and levels:
                found = self._finder.new_class(name, 0, ())
            found = found or self._first_class(name, untaught, saves)
            levels[found.name] = levels.get(found.name, 0) + level
            yield found, level
        if not (any(self._described.classes.values()) or self._described.level):
            self.left_out.append("The level: the file gives none, so it is 1.")
        self.file = replace(
            self.file, classes=levels, level=None if levels else self._described.level
        )

    def _first_class(
        self, name: str, untaught: dict[Skill, Proficiency], saves: Sequence[str]
    ) -> CharacterClass:
        """It picks as many skills as the file says that it gave, or else the usual number."""
        sources = [each.source for skill, each in untaught.items() if skill.kind == "skill"]
        picks = len(self.file.class_skills) or sources.count(CLASS)
        picks = (picks or min(sources.count(""), _USUAL_PICKS)) if self._rules.points else 0
        if self._rules.save_tiers and not self._described.is_whole and self.file.saves is None:
            self.left_out.append(
                f"The saves of {name}: {self._rules.name} does not know that class, so list them "
                f"under Saves.{self._finder.likely_meant(name)}"
            )
        return self._finder.new_class(name, picks, saves)

    def _features(self, due: Sequence[str]) -> None:
        """Those that are `due` by class or origin are kept, unless that would change a bonus."""
        rules, described = self._rules, self._described
        given, lost = [], [*self.file.lost_features]
        for name in dict.fromkeys([*described.features, *self.file.features]):
            if feature := rules.features.get(name):
                given.append(feature.name)
            else:
                self._lacks(name, "feature")
        for name in due:
            if described.is_whole and rules.features.exact(name).top_up and name not in given:
                self.left_out.append(f"{name}: the file does not switch it on.")
                lost.append(name)
        is_automatic = rules.settings.features == "automatic"
        lost = [each for each in due if key(each) in map(key, lost) and each not in given]
        named = [each for each in (*given, *due) if each not in (due if is_automatic else lost)]
        self.file = replace(
            self.file,
            features=(*dict.fromkeys(named),),
            lost_features=tuple(lost) if is_automatic else (),
        )

    def _tools(self) -> None:
        found = map(self._rules.tools.get, (*self._described.tools, *self.file.tools))
        self.file = replace(self.file, tools=(*sorted({each.name for each in found if each}),))

    def _grants(self) -> None:
        grants = []
        for effect in self._effects:
            known = tuple(each.name for each in map(self._find, effect.skills) if each)
            if effect.skills and not known:
                self._lacks(f"{effect.name}, on {effect.skills[0]}", "skill or tool")
            else:
                keys = {"name": "", "source": effect.name, "skills": known, "imported": True}
                grants.append(copied(GrantEntry, effect, **keys))
        self.file = replace(self.file, grants=(*self.file.grants, *_joined(grants)))


def _joined(grants: Sequence[GrantEntry]) -> list[GrantEntry]:
    """Grants that differ only in their skills become one. Two on one skill add up, and stay two."""
    joined: list[GrantEntry] = []
    for grant in grants:
        for place, each in enumerate(joined):
            is_apart = each.skills and grant.skills and not {*each.skills} & {*grant.skills}
            if is_apart and replace(each, skills=grant.skills) == grant:
                joined[place] = replace(each, skills=(*each.skills, *grant.skills))
                break
        else:
            joined.append(grant)
    return joined


def _laid_over(table: dict[str, str], newer: dict[str, str]) -> dict[str, str]:
    replaced = {*map(key, newer)}
    return {name: each for name, each in table.items() if key(name) not in replaced} | newer
