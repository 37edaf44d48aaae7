"""Checks a ruleset document and builds the ruleset."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from rollwright.arguments import copied
from rollwright.dice.binding import bind
from rollwright.dice.formulas import value_of
from rollwright.dice.parser import parse
from rollwright.dice.tree import Node, Number, Pool, has_dice, walk
from rollwright.errors import NotAllowedError, RollwrightError
from rollwright.files.reading import Problems, read
from rollwright.rules.effects import Effect
from rollwright.rules.modifiers import Binder, merge, with_rerolls
from rollwright.rules.projects.terms import TermChanges, Terms, revised
from rollwright.rules.rulesets.catalogue import CatalogueReader
from rollwright.rules.rulesets.dice_rules import STAND_INS
from rollwright.rules.rulesets.outcomes import D20, OutcomeReader
from rollwright.rules.rulesets.ratings import try_ratings, with_workers
from rollwright.rules.rulesets.ruleset import (
    Difficulty,
    PointRules,
    Ruleset,
    Skill,
    Template,
    Tier,
)
from rollwright.rules.rulesets.shape import (
    FeatureEntry,
    LevelTable,
    Mark,
    RulesetFile,
    TemplateEntry,
)
from rollwright.values.names import Names, display_name, key, slug, variable_name

AnyEffect = TypeVar("AnyEffect", bound=Effect)

_D20_PASSIVE = (10, 5)
_SOME_RATING = 4
"""Enough for a die of that many sides to explode."""
_RESERVED_VARIABLES = ("level", "modifier", "points", "score")


def build_ruleset(
    document: dict[str, Any], file: str, house_rules: tuple[str, ...] = ()
) -> Ruleset:
    """The ruleset in a document that already holds whatever it extends."""
    problems = Problems(file)
    rules = _Builder(read(RulesetFile, document, problems), problems).build(document, house_rules)
    problems.refuse()
    return rules


def _by_dc(tasks: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple(sorted(tasks.items(), key=lambda task: task[1]))


class _Builder:
    def __init__(self, file: RulesetFile, problems: Problems) -> None:
        if file.points and not file.points.expertise_adds:
            plain = {name: replace(each, expertise=()) for name, each in file.classes.items()}
            file = replace(file, classes=plain)
        self.file = file
        self.problems = problems
        abilities = [*map(display_name, file.abilities)]
        self.abilities = Names("ability", (Skill(name, "ability", (name,)) for name in abilities))
        skills = [
            Skill(
                display_name(name),
                "skill",
                self.links(name, entry.abilities),
                entry.mark,
                _by_dc(entry.tasks),
            )
            for name, entry in file.skills.items()
        ]
        tools = [
            Skill(display_name(name), "tool", (), entry.mark, _by_dc(entry.tasks))
            for name, entry in file.tools.items()
        ]
        self.skills, self.tools = Names("skill", skills), Names("tool", tools)
        self.trainable = Names("skill or tool", skills + tools)
        self.check_names([*abilities, *(each.name for each in skills + tools)])
        self.rolls = Names("roll", self.named_rolls())
        self.rollable = Names("skill", [*self.trainable, *self.abilities, *self.rolls])
        self.formulas: list[tuple[str, Node, tuple[str, ...]]] = []

    def build(self, document: dict[str, Any], house_rules: tuple[str, ...]) -> Ruleset:
        file = self.file
        tiers = Names("tier", self.tiers())
        dice, tables = self.check_dice(), dict(self.tables())
        # Effects are tried on a d20 at least, since inherited ones were written for that.
        sizes = (each.sides for each in walk(dice["die"]) if isinstance(each, Pool))
        self.largest_die = Pool(1, max([D20.sides, *sizes]))
        judging = OutcomeReader(file, self.problems)
        scale = judging.scale()
        work = judging.work(scale, dice["die"])
        variables = [*tables, *(variable_name(each.name) for each in self.abilities)]
        check = judging.die_rules(dice, scale, work, variables)
        passive, swing = _D20_PASSIVE if dice["die"] == D20 and check.adds_rating else (None, 0)
        default_tier = self.default_tier(tiers)
        features = Names("feature", self.features(tiers))
        reader = CatalogueReader(
            self.abilities, self.trainable, self.tools, features, self.problems
        )
        usual = [*self.effects("usual_effects", file.usual_effects)]
        own = [*self.effects("effects", file.effects)]
        rules = Ruleset(
            **asdict(reader.read(file)),
            name=file.name,
            title=file.title,
            summary=file.summary,
            credit=file.credit,
            extends=file.extends,
            house_rules=house_rules,
            document=document,
            highest_level=file.highest_level,
            check=check,
            bare_binder=Binder({}),
            scale=scale,
            work=work,
            study=file.study,
            kinds=file.check.kinds,
            passive=passive if file.check.passive is None else file.check.passive,
            passive_swing=swing if file.check.passive_swing is None else file.check.passive_swing,
            scores=range(file.scores.lowest, file.scores.highest + 1),
            score_modifier=self.formula("scores.modifier", file.scores.modifier, dice=False),
            settings=file.settings,
            tables=tables,
            tiers=tiers,
            default_tier=default_tier,
            points=self.points(),
            abilities=self.abilities,
            skills=self.skills,
            tools=self.tools,
            trainable=self.trainable,
            rolls=self.rolls,
            save_tiers=self.save_tiers(default_tier.rank if default_tier else 0),
            features=features,
            difficulties=Names("difficulty", self.difficulties()),
            effects=Names(
                "effect", (*usual, *own), minor={e.name for e in usual} - {e.name for e in own}
            ),
            templates=self.templates(),
            published=tuple(filter(None, file.published.values())),
            rulings=tuple(filter(None, file.rulings.values())),
        )
        if not file.study.dcs:
            self.problems.add("study.dcs", "Give at least one DC, or leave this out.")
        if not rules.scores:
            self.problems.add("scores", "The lowest is above the highest. Swap them.")
        self.try_formulas(rules)
        nothing = dict.fromkeys(STAND_INS, 0) if check.has_rating else {}
        rules = replace(rules, bare_binder=Binder(rules.variables(1, {}) | nothing))
        if self.problems:
            return rules
        try_ratings(rules, self.problems)
        return replace(rules, work=with_workers(rules, file.work))

    def check_dice(self) -> dict[str, Node]:
        texts = asdict(self.file.check)
        return {
            name: self.formula(f"check.{name}", texts[name], *STAND_INS)
            for name in ("die", "at_zero", "advantage", "disadvantage")
            if name == "die" or (texts[name] and isinstance(texts[name], str))
        }

    def check_names(self, names: list[str]) -> None:
        seen = set()
        for name in names:
            if not key(name) or "," in name or key(name) == "vs":
                self.problems.add(name, 'A name cannot be empty, hold a comma or be "vs".')
            elif key(name) in seen:
                self.problems.add(name, "Two things that can be rolled have this name. Rename one.")
            seen.add(key(name))

    def links(self, skill: str, abilities: Iterable[str]) -> tuple[str, ...]:
        found = self.problems.each(f"skills.{skill}.abilities", abilities, self.abilities.find)
        return tuple(ability.name for ability in found)

    def formula(self, where: str, text: str, *extras: str, dice: bool = True) -> Node:
        """Parse a formula that may use the extra variables, and remember it for a trial."""
        with self.problems.at(where):
            tree, _ = parse(text)
            if not dice and has_dice(tree):
                raise NotAllowedError("This must be a fixed number. Remove the dice.")
            self.formulas.append((where, tree, extras))
            return tree
        return Number(0)

    def try_formulas(self, rules: Ruleset) -> None:
        """Bind each formula wherever a table changes, so that none fails in the middle of play."""
        changes = {level for table in rules.tables.values() for level in table.levels}
        samples = [rules.variables(level, {}) for level in {1, rules.highest_level, *changes}]
        for where, tree, extras in self.formulas:
            with self.problems.at(where):
                if tree is rules.score_modifier:
                    value_of(bind(tree, {"score": rules.scores.start}))
                    continue
                for values in samples:
                    is_die = where.startswith("check.")
                    binder = Binder(dict.fromkeys(extras, _SOME_RATING if is_die else 1) | values)
                    (binder.pool_of if is_die else binder)(tree)

    def tables(self) -> Iterable[tuple[str, LevelTable]]:
        taken = {*_RESERVED_VARIABLES, *(variable_name(each.name) for each in self.abilities)}
        for name, table in self.file.tables.items():
            levels = table.levels
            if variable_name(name) in taken:
                problem = f"@{variable_name(name)} already has a meaning. Rename the table."
            elif len(levels) != len(table.values):
                problem = "levels and values differ in length. Give one value for each level."
            elif levels[:1] != (1,) or any(low >= high for low, high in pairwise(levels)):
                problem = "levels must start at 1 and rise, as in [1, 5, 9]."
            else:
                yield variable_name(name), table
                continue
            self.problems.add(f"tables.{name}", problem)
            yield variable_name(name), LevelTable((1,), (2,))  # spares its formulas the blame

    def tiers(self) -> Iterable[Tier]:
        ordered: list[Tier] = []
        for name, entry in self.file.tiers.items():
            where = f"tiers.{name}"
            adds = self.formula(f"{where}.adds", entry.adds, "modifier") if entry.adds else None
            place = len(ordered)
            if entry.below:
                with self.problems.at(f"{where}.below"):
                    place = ordered.index(Names("earlier tier", ordered).exact(entry.below))
            ordered.insert(place, copied(Tier, entry, name=slug(name), rank=0, adds=adds))
        return (replace(tier, rank=rank) for rank, tier in enumerate(ordered))

    def default_tier(self, tiers: Names[Tier]) -> Tier | None:
        if self.file.points and tiers:
            self.problems.add("", "It has both [tiers] and [points]. Use one of the two.")
        elif tiers:
            with self.problems.at("default_tier"):
                return tiers.exact(self.file.default_tier)
        elif not self.file.points and not self.problems:
            self.problems.add(
                "", 'It has no [tiers] and no [points]. Add one, or extends = "skill-points".'
            )
        return None

    def points(self) -> PointRules | None:
        entry = self.file.points
        if entry is None:
            return None
        return PointRules(
            self.formula("points.adds", entry.adds, "modifier", "points"),
            self.formula("points.expertise_adds", entry.expertise_adds, "modifier", "points")
            if entry.expertise_adds
            else None,
            *(
                self.formula(f"points.{name}", str(getattr(entry, name)), dice=False)
                for name in ("cap", "at_creation", "per_level")
            ),
        )

    def named_rolls(self) -> Iterable[Skill]:
        """A skill or a tool of the same name takes the place of one."""
        rolls = [
            Skill(display_name(name), "ability", (ability.name,), ranked=entry.ranked)
            for name, entry in self.file.rolls.items()
            for ability in self.problems.each(f"rolls.{name}", [entry.ability], self.abilities.find)
        ]
        if self.file.saves:
            rolls += [Skill(f"{each.name} Save", "save", each.abilities) for each in self.abilities]
        return (each for each in rolls if not self.trainable.get(each.name))

    def save_tiers(self, plain_rank: int) -> tuple[Tier, ...]:
        if not (entry := self.file.saves):
            return ()
        plain = self.formula("saves.adds", entry.adds, "modifier")
        better = self.formula("saves.proficient_adds", entry.proficient_adds, "modifier")
        return Tier("untrained", plain_rank, plain, None), Tier(
            "proficient", plain_rank + 1, better, None
        )

    def effects(self, section: str, entries: Mapping[str, AnyEffect]) -> Iterable[AnyEffect]:
        for name, entry in entries.items():
            where = f"{section}.{name}"
            with self.problems.at(where):
                merge([(name, replace(entry, plus=""))], "all", Binder({}))
                with_rerolls(self.largest_die, entry.reroll, entry.floor)
            if entry.plus:
                self.formula(f"{where}.plus", entry.plus, "modifier", "points")
            if entry.top_up:
                self.formula(f"{where}.top_up", entry.top_up, "modifier", "points", dice=False)
            skills = self.problems.each(f"{where}.skills", entry.skills, self.rollable.exact)
            yield replace(entry, name=display_name(name), skills=(*(each.name for each in skills),))

    def features(self, tiers: Names[Tier]) -> Iterable[FeatureEntry]:
        for feature in self.effects("features", self.file.features):
            where = f"features.{feature.name}"
            if feature.uses or feature.until:
                self.problems.add(where, "A feature lasts for good. Put this under [effects].")
            self.problems.each(f"{where}.tiers", feature.tiers, self.rollable.exact)
            self.problems.each(f"{where}.tiers", feature.tiers.values(), tiers.exact)
            yield feature

    def templates(self) -> Names[Template]:
        """One of our own is dropped if house rules have its name, or lack what it rolls."""
        rollable = Names("skill, tool or ability", [*self.trainable, *self.abilities])

        def template(name: str, entry: TemplateEntry, mark: Mark = None) -> Template:
            check = [rollable.exact(one).name for one in entry.check.split(",")]
            ability = entry.ability and self.abilities.find(entry.ability).name
            given = copied(TermChanges, entry, check=check, ability=ability)
            return Template(slug(name), revised(Terms(entry.total), given), entry.remark, mark)

        found: dict[str, Template] = {}
        for name, entry in self.file.projects.items():
            with self.problems.at(f"projects.{name}"):
                found[key(name)] = template(name, entry)
        for name, entry in self.file.usual_projects.items():
            with suppress(RollwrightError):
                found.setdefault(key(name), template(name, entry, "ours"))
        return Names("project template", found.values(), {e.name for e in found.values() if e.mark})

    def difficulties(self) -> list[Difficulty]:
        rows = [
            Difficulty(name, row.dc, row.dc if row.starts is None else row.starts, row.takes)
            for name, row in self.file.difficulties.items()
        ]
        return sorted(rows, key=lambda row: row.starts)
