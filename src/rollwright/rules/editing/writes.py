"""What each change writes in a sheet's text."""

from collections import Counter

from rollwright.dice.tree import variables_in
from rollwright.errors import NotAllowedError, counted, listed, quoted
from rollwright.remedies import Remedy
from rollwright.rules.editing import origins
from rollwright.rules.editing.changes import Change, Grant, LevelDown, LevelUp, Revise, Spend
from rollwright.rules.editing.document import Document
from rollwright.rules.effects import Effect
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import (
    Names,
    display_name,
    key,
    listed_names,
    many,
    one_line,
    slug,
    variable_name,
)


def fix_history(document: Document, sheet: Sheet, change: Change) -> None:
    """Write down what the cap did, so that moved points stay moved when it rises."""
    for grant in document.grants():
        if document.get("points", grant) and document.get("level", grant) is None:
            document.put("level", sheet.level, grant)
    for name, written in list((document.get("points") or {}).items()):
        held = sheet.training(sheet.rules.trainable.exact(name)).free_points
        if str(written) != str(held):
            document.put_entry("points", name, held or None)


def level_up(document: Document, sheet: Sheet, change: LevelUp) -> None:
    if change.to_level not in (None, sheet.level + 1):
        raise NotAllowedError(
            f"{sheet.name} is level {sheet.level} now, so nothing was changed. If you want level "
            f"{sheet.level + 1}, ask for that."
        )
    if sheet.level == sheet.rules.highest_level:
        raise NotAllowedError(f"{sheet.name} is level {sheet.level}, the highest, and stays there.")
    name = next(iter(sheet.classes), None)
    if change.class_name:
        name = sheet.catalogue.classes.find(change.class_name).name
    if name:
        # A first class takes all the levels that the character had without one.
        held = sheet.classes.get(name, 0) if sheet.classes else sheet.level
        document.put_entry("classes", name, held + 1)
    if name is None or document.get("level") is not None:
        document.put("level", sheet.level + 1)
    _pick(document, sheet, Revise(expertise=change.expertise))


def level_down(document: Document, sheet: Sheet, change: LevelDown) -> None:
    level = sheet.level - 1
    if change.to_level not in (None, level):
        raise NotAllowedError(f"{sheet.name} is level {sheet.level} now, so nothing was changed.")
    if level == 0:
        raise NotAllowedError(f"{sheet.name} is level 1, the lowest, and stays there.")
    if sheet.classes or change.class_name:
        held = Names("class of theirs", map(sheet.catalogue.classes.exact, sheet.classes))
        name = held.find(change.class_name or [*sheet.classes][-1]).name
        document.put_entry("classes", name, sheet.classes[name] - 1 or None)
    if not sheet.classes or document.get("level") is not None:
        document.put("level", level)
    for each in document.grants():
        if int(document.get("level", each) or 0) > level:
            document.put("level", level, each)


def spend(document: Document, sheet: Sheet, change: Spend) -> None:
    budget = sheet.budget
    if budget is None:
        raise NotAllowedError(
            f"{sheet.rules.name} has tiers, not points.",
            Remedy("Choose a tier with {Revise(tiers)}.", gm=True),
        )
    skill = sheet.rules.trainable.find(change.skill)
    training = sheet.training(skill)
    if change.points > budget.cap - training.points:
        raise NotAllowedError(
            f"{sheet.name} has {counted(training.points, 'point')} in {skill.name}, and the cap at "
            f"level {sheet.level} is {budget.cap}. Spend elsewhere, or save for a higher level."
        )
    if change.points > budget.unspent:
        raise NotAllowedError(
            f"{sheet.name} has {counted(budget.unspent, 'free point')} left. Levels bring more.",
            Remedy("To take one back, give -1 for {points}.", gm=True),
        )
    if -change.points > training.free_points:
        spent = counted(training.free_points, "free point")
        raise NotAllowedError(f"{sheet.name} has {spent} in {skill.name}. Take back no more.")
    document.put_entry("points", skill.name, training.free_points + change.points or None)


def grant(document: Document, sheet: Sheet, change: Grant) -> None:
    find = sheet.rules.trainable.find
    given: dict[str, object] = {
        "points": dict(Counter(find(name).slug for name in many(change.points))),
        "expertise": [find(name).slug for name in many(change.expertise)],
        "tiers": {
            sheet.find(name).slug: sheet.rules.tiers.find(tier).name
            for name, tier in change.tiers.items()
        },
    }
    effect = change.given(
        change.kinds, [sheet.find(each).slug for each in listed_names(change.skills)]
    )
    if effect and not Effect(**effect).does_something:
        raise NotAllowedError(
            "This feature does nothing.", Remedy("Say what it does, as with {plus}.")
        )
    given |= {name: [*each] if isinstance(each, tuple) else each for name, each in effect.items()}
    given |= {"match": "both"} if change.kinds and change.skills else {}
    if not any(given.values()):
        raise NotAllowedError("This grants nothing. Give a point, Expertise, a tier or a feature.")
    heading = {"source": one_line(change.source, "A grant's source"), "level": sheet.level}
    document.add_grant(heading | {name: value for name, value in given.items() if value})


def _set_abilities(document: Document, sheet: Sheet, change: Revise) -> None:
    rules = sheet.rules

    def full_name(written: str) -> str:
        return rules.abilities.find(written).name

    def put(prefix: str, name: str, section: str | None, value: int) -> None:
        for each in ("scores", "modifiers"):
            document.put_entry(prefix + each, name, value if each == section else None, full_name)

    dated = {
        full_name(written)
        for section in ("starting_scores", "starting_modifiers")
        for written in document.get(section) or ()
    }
    pays = variables_in(rules.points.at_creation) if rules.points else []
    given = [
        (section, full_name(name), value)
        for section, values in (("scores", change.scores), ("modifiers", change.modifiers))
        for name, value in values.items()
    ]
    if len({name for _, name, _ in given}) < len(given):
        raise NotAllowedError("An ability is given twice. Give its score or its modifier, once.")
    for section, name, value in given:
        if change.from_creation:
            put("starting_", name, None, 0)
        elif name not in dated and variable_name(name) in pays:
            put("starting_", name, "modifiers", sheet.modifiers[name])
        put("", name, section, value)


def _pick(document: Document, sheet: Sheet, change: Revise) -> None:
    rules = sheet.rules
    for name, what, dropped in (
        ("class_skills", "class pick", change.unpick),
        ("expertise", "Expertise pick", change.drop_expertise),
    ):
        for skill in map(rules.trainable.find, many(dropped)):
            if not document.lists(name, skill.name):
                raise NotAllowedError(
                    f"{skill.name} is no {what} of {sheet.name}'s. Name one that is."
                )
            document.remove_from(name, skill.name)
    lists = {"class_skills": change.picks, "expertise": change.expertise}
    for name, picks in lists.items():
        for skill in map(rules.trainable.find, many(picks)):
            if document.lists(name, skill.name):
                raise NotAllowedError(f"{skill.name} is already picked. Pick another.")
            document.add_to(name, skill.name)


def _add_rolls(document: Document, sheet: Sheet, change: Revise) -> None:
    for section, rolls in (("attacks", change.attacks), ("spells", change.spells)):
        for written, names in rolls.items():
            name = display_name(one_line(written, "A weapon's or spell's name"))
            abilities = [
                slug(sheet.rules.abilities.find(each).name) for each in listed_names(names)
            ]
            entry = document.get(name, document.get(section) or {})
            if entry is None:
                document.put_entry(section, name, {"abilities": abilities}, written_as=name)
            else:
                document.put("abilities", abilities, entry)


def set_tiers(document: Document, sheet: Sheet, change: Revise) -> None:
    for name, written in change.tiers.items():
        skill, tier = sheet.find(name), sheet.rules.tiers.find(written)
        if skill.kind in ("attack", "spell"):
            document.put(
                "tier", tier.name, document.get(skill.name, document.get(f"{skill.kind}s"))
            )
        plain = tier == sheet.rules.default_tier or skill.kind in ("attack", "spell")
        document.put_entry("tiers", skill.name, None if plain else tier.name)


def _set_tools(document: Document, sheet: Sheet, change: Revise) -> None:
    find = sheet.rules.tools.find
    for tool in map(find, many(change.lose_tools)):
        if tool.name not in sheet.tools:
            raise NotAllowedError(f"{sheet.name} has no {tool.name} to lose. Name a tool they own.")
        if document.lists("tools", tool.name):
            document.remove_from("tools", tool.name)
        if origins.brings(sheet, tool) and not document.lists("lost_tools", tool.name):
            document.add_to("lost_tools", tool.name)
        document.put_entry("missing_parts", tool.name, None)
    for tool in dict.fromkeys(map(find, many(change.tools))):
        if not document.lists("tools", tool.name):
            document.add_to("tools", tool.name)
        document.put_entry("missing_parts", tool.name, None)
    for name, parts in change.missing_parts.items():
        tool = find(name)
        earlier = many(document.get(tool.name, document.get("missing_parts") or {}))
        lost = (one_line(part, "A part's name") for part in listed_names(parts))
        missing = {key(part): str(part) for part in (*earlier, *lost)}
        document.put_entry("missing_parts", tool.name, [*missing.values()])


def _set_usual_abilities(document: Document, sheet: Sheet, change: Revise) -> None:
    rules = sheet.rules
    for section, known in (("skill_abilities", rules.skills), ("tool_abilities", rules.tools)):
        for name, ability in getattr(change, section).items():
            usual = slug(rules.abilities.find(ability).name) if ability else None
            document.put_entry(section, known.find(name).name, usual)


def _take_back(document: Document, sheet: Sheet, change: Revise) -> None:
    for source in many(change.revoke):
        if not document.remove_grants(source):
            sources = [document.get("source", grant) for grant in document.grants()]
            raise NotAllowedError(
                f"{sheet.name} has no grant from {quoted(source)}, only from {listed(sources)}."
            )
    for skill in map(sheet.find, many(change.forget)):
        if skill.kind not in ("attack", "spell"):
            raise NotAllowedError(f"{skill.name} is no weapon or spell. Only those can be removed.")
        document.put_entry(f"{skill.kind}s", skill.name, None)
        document.put_entry("tiers", skill.name, None)


def revise(document: Document, sheet: Sheet, change: Revise) -> None:
    writes = (_take_back, _set_abilities, origins.choose, _pick, _add_rolls, _set_tools)
    for write in (*writes, origins.set_features, _set_usual_abilities):
        write(document, sheet, change)
