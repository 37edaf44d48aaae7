"""Reads a sheet, checks it against its rules, and builds the character."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from os import PathLike
from pathlib import Path

from msgspec.structs import astuple, replace

from rollwright.arguments import checked, copied
from rollwright.dice.parser import storable
from rollwright.errors import FileError, NotAllowedError, listed
from rollwright.files.reading import Problems, read
from rollwright.files.toml import parse_toml, read_text, toml_text
from rollwright.rules.effects import Effect, Kind
from rollwright.rules.rulesets.catalogue import ORIGINS, CatalogueReader
from rollwright.rules.rulesets.loading import (
    AnyRules,
    as_ruleset,
    built_in_names,
    built_in_ruleset,
    load_ruleset,
)
from rollwright.rules.rulesets.ruleset import Catalogue, CharacterClass, Origin, Ruleset, Skill
from rollwright.rules.rulesets.shape import CatalogueEntries
from rollwright.rules.sheets.draft import Draft
from rollwright.rules.sheets.features import (
    granted_features,
    held_and_offered,
    save_training,
    stat_block,
)
from rollwright.rules.sheets.points import Ledger
from rollwright.rules.sheets.shape import SheetFile
from rollwright.rules.sheets.sheet import Sheet
from rollwright.rules.sheets.tiers import tier_training
from rollwright.values.names import Names, display_name, key

NO_FILE = "The sheet"
_POINT_KEYS = ("class_skills", "expertise", "points")


@checked
def load_sheet(path: str | PathLike[str]) -> Sheet:
    """Read the sheet file at `path`. If it is illegal, a `FileError` lists every problem."""
    path = Path(path)
    return read_sheet_file(read_text(path), path, partial(load_ruleset, folder=path.parent))


@checked
def parse_sheet(sheet: str | Mapping[str, object], rules: AnyRules | None = None) -> Sheet:
    """Read a sheet that is in no file. An illegal one raises a `FileError`, as a file would.

    sheet: The text of a sheet file, or a mapping with the same keys. It gives a `name`, and
        names its `rules`.
    rules: The house rules that it may name. Otherwise it must name built-in ones, so that text
        from a stranger can never make you read a file.
    """
    return read_sheet_text(toml_text(sheet, NO_FILE), None if rules is None else as_ruleset(rules))


def accepted_rules(ours: Ruleset, folder: Path | None, reference: str) -> Ruleset:
    """Our rules, if a sheet names them or the built-in ruleset under them."""
    if key(reference) not in (key(ours.name), key(f"{ours.name}.toml"), key(ours.extends)):
        # A sheet that came with no folder must not make us read a file.
        theirs = load_ruleset(reference, folder=folder).name if folder else reference
        if theirs != ours.name:
            raise NotAllowedError(
                f"This sheet is for {theirs}, and the campaign plays {ours.name}. "
                "Use a sheet made for the campaign's rules."
            )
    return ours


def read_sheet_text(text: str, rules: Ruleset | None, name: str = "") -> Sheet:
    """The `text` has been through `toml_text`. `name` serves if it gives none."""
    if rules is None:
        return read_sheet(text, NO_FILE, built_in_ruleset, name)
    return read_sheet(text, NO_FILE, partial(accepted_rules, rules, None), name)


def read_sheet_file(text: str, path: Path, find_rules: Callable[[str], Ruleset]) -> Sheet:
    return read_sheet(text, str(path), find_rules, display_name(storable(path.stem)))


def read_sheet(text: str, source: str, find_rules: Callable[[str], Ruleset], name: str) -> Sheet:
    """`find_rules` is given what the text says under `rules`. `name` serves if it gives none."""
    problems = Problems(source)
    if "extends" in (document := parse_toml(text, source)) and "rules" not in document:
        raise FileError(source, ["It looks like a file of house rules. Give a character's sheet."])
    file = read(SheetFile, document, problems)
    if not file.rules:
        choices = listed(built_in_names(), "or")
        problems.add("rules", f'Name the rules at the top, as rules = "...", with {choices}.')
    if source == NO_FILE and not (file.name or name):
        problems.add("name", 'Name the character at the top, as name = "Wren".')
    for rules in problems.each("rules", filter(None, [file.rules]), find_rules):
        return _build(Draft(file, rules, problems, text), file.name or name)
    raise problems.error()


def _build(draft: Draft, name: str) -> Sheet:
    file, rules = draft.file, draft.rules
    _refuse_foreign_keys(draft)
    known = catalogue_of(rules, file.own, draft.problems)
    classes = [
        (each, level)
        for each, level, _ in draft.resolved("classes", file.classes, known.classes.exact)
    ]
    level = _level(draft, classes)
    scores, given = _abilities(draft, "", file.scores, file.modifiers)
    modifiers = {ability.name: given.get(ability.name, 0) for ability in rules.abilities}
    _, starting = _abilities(draft, "starting_", file.starting_scores, file.starting_modifiers)
    chosen = {
        noun: _origin(draft, noun, getattr(file, noun), getattr(known, section))
        for section, noun in ORIGINS.items()
    }
    origins = [*filter(None, chosen.values())]
    features, offers = held_and_offered(draft, classes, origins)
    skills, budget = _rollable(draft), None
    if file.bonuses is not None:
        trained = stat_block(draft, skills, modifiers)
    elif rules.points:
        if rules.backgrounds and not file.background:
            draft.notes.append("No background chosen yet.")
        ledger = Ledger(draft, rules.points, level, modifiers)
        trained, budget = ledger.settle(origins, classes, modifiers | starting)
    else:
        trained = tier_training(draft, skills, features, origins)
    givers: list[Origin | CharacterClass] = [*origins, *(each for each, _ in classes[:1])]
    tools = _tools(draft, [tool for each in givers for tool in each.tools])
    granted = [*granted_features(draft, skills)]
    trained = save_training(draft, classes) | trained
    draft.problems.refuse()
    return Sheet(
        name=" ".join(name.split()),
        rules=rules,
        level=level,
        classes={each.name: levels for each, levels in classes},
        **{noun: origin.name if origin else None for noun, origin in chosen.items()},
        scores=scores,
        modifiers=modifiers,
        tools=tools,
        skills=skills,
        trained=trained,
        budget=budget,
        features=(*(copied(Effect, each) for each in features), *granted),
        offers=tuple(offers),
        catalogue=known,
        is_stat_block=file.bonuses is not None,
        grants=(*dict.fromkeys(each.source for each in file.grants),),
        notes=tuple(draft.notes),
    )


def catalogue_of(rules: Ruleset, own: CatalogueEntries, problems: Problems) -> Catalogue:
    if not any(astuple(own)):
        return rules
    names = rules.abilities, rules.trainable, rules.tools, rules.features
    return CatalogueReader(*names, problems, "own.").read(own, beside=rules)


def _refuse_foreign_keys(draft: Draft) -> None:
    """Refuse what belongs to the other way of rating skills, which would silently do nothing."""
    rules = draft.rules
    foreign: tuple[str, ...]
    foreign, used = (("tiers",), "points") if rules.points else (_POINT_KEYS, "tiers")
    if draft.file.bonuses is not None:
        foreign, used = ("tiers", "points", "class_skills", "expertise"), "a stat block's bonuses"
    for holder, where in ((draft.file, ""), *draft.grants()):
        for name in foreign:
            if getattr(holder, name, None):
                draft.problems.add(
                    f"{where}.{name}".lstrip("."),
                    f"{rules.name} has no use for {name.replace('_', ' ')}: it rates skills with "
                    f"{used}. Give those instead.",
                )


def _level(draft: Draft, classes: list[tuple[CharacterClass, int]]) -> int:
    file, rules, problems = draft.file, draft.rules, draft.problems
    level = sum(file.classes.values()) or file.level or 1
    if file.level not in (None, level):
        problems.add(
            "level", f"The classes add up to level {level}, not {file.level}. Leave level out."
        )
    if level > rules.highest_level:
        problems.add(
            "classes" if file.classes else "level",
            f"Level {level} is past the highest, {rules.highest_level}. Lower it.",
        )
    for grant, where in draft.grants():
        if grant.level is not None and grant.level > level:
            problems.add(
                f"{where}.level",
                f"The character is only level {level}. Give the level at which the grant came.",
            )
    if any(each.picks for each in rules.classes) and not classes and file.bonuses is None:
        draft.notes.append("No class chosen yet.")
    return level


def _abilities(
    draft: Draft, prefix: str, scores: dict[str, int], modifiers: dict[str, int]
) -> tuple[dict[str, int], dict[str, int]]:
    """The scores given, and the modifier of each ability that was given either way."""
    rules, problems = draft.rules, draft.problems
    first, last = rules.scores[0], rules.scores[-1]
    lowest, highest = sorted((rules.modifier_of(first), rules.modifier_of(last)))
    score_is_modifier = (first, last) == (lowest, highest)
    scored, move = {}, f"is a modifier, put it under [{prefix}modifiers]."
    for ability, score, where in draft.resolved(f"{prefix}scores", scores, rules.abilities.find):
        if (
            score in rules.scores
            and rules.modifier_of(score) != score
            and draft.is_signed(where, score)
        ):
            problems.add(where, f"Scores have no sign. If +{score} {move}")
        elif score in rules.scores:
            scored[ability.name] = score
        elif score_is_modifier:
            problems.add(where, f"In {rules.name} a score is its modifier. Use {first} to {last}.")
        else:
            problems.add(where, f"Scores go from {first} to {last}. If {score} {move}")
    found = {name: rules.modifier_of(score) for name, score in scored.items()}
    for ability, modifier, where in draft.resolved(
        f"{prefix}modifiers", modifiers, rules.abilities.find
    ):
        if ability.name in scored:
            problems.add(where, f"{ability.name} is also under [{prefix}scores]. Keep one.")
        elif not lowest <= modifier <= highest:
            remedy = f"If {modifier} is a score, put it under [{prefix}scores]."
            if score_is_modifier:
                remedy = f"In {rules.name}, [{prefix}scores] do too. Use a number in that range."
            problems.add(where, f"Modifiers go from {lowest} to +{highest}. {remedy}")
        found[ability.name] = modifier
    return scored, found


def _origin(draft: Draft, where: str, name: str, origins: Names[Origin]) -> Origin | None:
    found = draft.problems.each(where, [name] if name else [], origins.exact)
    return found[0] if found else None


def _rollable(draft: Draft) -> Names[Skill]:
    rules = draft.rules
    known = Names("skill", [*rules.skills, *rules.tools, *rules.abilities])
    usual = _usual_abilities(draft)
    everything = [
        replace(each, abilities=usual[each.name]) if each.name in usual else each
        for each in (*known, *rules.rolls, *_own_rolls(draft, known))
    ]
    return Names(
        listed(
            sorted(
                {*rules.kinds} - {"save"},
                key=lambda kind: (kind != "skill", rules.kinds.index(kind)),
            ),
            "or",
        ),
        (skill for skill in everything if skill.kind in rules.kinds),
        minor={each.name for each in rules.rolls},
    )


def _usual_abilities(draft: Draft) -> dict[str, tuple[str, ...]]:
    """A stat block's bonus for a tool is final, so any ability serves as its usual one."""
    rules, file = draft.rules, draft.file
    named = [
        *draft.resolved("skill_abilities", file.skill_abilities, rules.skills.exact),
        *draft.resolved("tool_abilities", file.tool_abilities, rules.tools.exact),
    ]
    usual = {
        skill.name: each.abilities
        for skill, name, where in named
        for each in draft.problems.each(where, [name], rules.abilities.find)
    }
    for tool in filter(None, map(rules.tools.get, file.bonuses or ())):
        usual[tool.name] = tuple(each.name for each in rules.abilities)
    return usual


def _own_rolls(draft: Draft, known: Names[Skill]) -> Iterator[Skill]:
    """The sheet's weapons and spells."""
    file, rules, problems = draft.file, draft.rules, draft.problems
    kinds: tuple[Kind, Kind] = ("attack", "spell")
    for kind, rolls in zip(kinds, (file.attacks, file.spells), strict=True):
        if rolls and kind not in rules.kinds:
            problems.add(f"{kind}s", f"{rules.name} has no {kind} rolls. Remove this table.")
            continue
        found = []
        for name, roll in rolls.items():
            where = f"{kind}s.{name}"
            abilities = problems.each(f"{where}.abilities", roll.abilities, rules.abilities.find)
            if not roll.abilities:
                problems.add(where, 'List its abilities, as in abilities = ["dexterity"].')
            if known.get(name) or "," in name:
                problems.add(where, "This name is taken, or has a comma in it. Use another.")
            else:
                found.append(Skill(display_name(name), kind, (*(each.name for each in abilities),)))
        yield from found
        known = Names("skill", [*known, *found])


def _tools(draft: Draft, brought: list[Skill]) -> dict[str, tuple[str, ...]]:
    file, find = draft.file, draft.rules.tools.exact
    lost = draft.problems.each("lost_tools", file.lost_tools, find)
    brought = [*brought, *filter(None, map(draft.rules.tools.get, file.bonuses or ()))]
    owned = [
        *draft.problems.each("tools", file.tools, find),
        *(t for t in brought if t not in lost),
    ]
    tools: dict[str, tuple[str, ...]] = {tool.name: () for tool in owned}
    for tool, parts, where in draft.resolved("missing_parts", file.missing_parts, find):
        if tool.name in tools:
            tools[tool.name] = tuple(filter(None, parts))
        else:
            draft.problems.add(where, f"The character has no {tool.name}. Add it to tools.")
    return tools
