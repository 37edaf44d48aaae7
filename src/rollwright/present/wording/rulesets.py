"""Rulesets, with the designers' rules kept apart from our rulings and a table's own."""

from collections.abc import Iterable

from rollwright.dice.printer import notation
from rollwright.dice.tree import Node
from rollwright.errors import counted, listed
from rollwright.present.report import BLANK, Cell, Report, Table, faint, note, section, strong
from rollwright.present.views import report_of
from rollwright.present.wording.effects import effect_text, modifiers_text
from rollwright.present.wording.terms import terms_text
from rollwright.rules.rulesets.ruleset import (
    CharacterClass,
    Difficulty,
    Origin,
    Ruleset,
    Rulesets,
    Skill,
)
from rollwright.values.names import key

_MARKS = {None: "", "ruling": " (ruling)", "ours": " (ours)"}
_EXTRA_DICE = {
    "all": "Every Bonus and Malus Die counts.",
    "largest": "Only the largest Bonus Die and the largest Malus Die count.",
    "highest-roll": "All Bonus dice are rolled and the highest counts; likewise Malus dice.",
}
_TIES = {
    "stalemate": "A tied contest is a stalemate.",
    "first": "The first side wins a tied contest.",
    "second": "The second side wins a tied contest.",
}
_EXTRA_ROLL = {
    "bare": "After a project's natural 1 or 20, the extra roll is a bare d20.",
    "check": "After a project's natural 1 or 20, the extra roll is a whole check.",
}
_EXTRA_CRITICALS = {
    False: "The extra roll is never itself a critical.",
    True: "An extra d20 that repeats the critical brings another.",
}
_NEGATIVE_PROGRESS = {False: "Progress stops at 0.", True: "Progress can fall below 0."}


@report_of.add
def listing_report(rulesets: Rulesets) -> Report:
    rows = [
        [strong(rules.name), rules.title, "points" if rules.points else "tiers"]
        for rules in rulesets
    ]
    return [Table("lll", ["Name", "Game", "Rates skills by"], rows)]


@report_of.add
def ruleset_report(rules: Ruleset) -> Report:
    report: Report = [(strong(rules.name), rules.title and f": {rules.title}")]
    if rules.credit:
        report.append(_paragraph(rules.credit))
    if rules.extends:
        changed = listed(rules.house_rules)
        text = f"House rules over {rules.extends}. These are the table's own, and come before"
        report += [BLANK, _paragraph(f"{text} anything said below: {changed}.")]
    report += map(note, rules.gaps)
    report += section("Checks", Table("ll", (), _checks(rules)))
    report += section("Skills", Table("ll", (), [_skill_row(rules, each) for each in rules.skills]))
    if rules.tools:
        report += section("Tools", _paragraph(", ".join(map(_marked, rules.tools))))
    report += section("Classes", Table("ll", (), [*map(_class_row, rules.classes)]))
    report += section("Cultures", Table("ll", (), [*map(_origin_row, rules.cultures)]))
    report += section("Backgrounds", Table("ll", (), [*map(_origin_row, rules.backgrounds)]))
    rows = [[each.name, effect_text(each)] for each in rules.effects]
    report += section("Effects", Table("ll", (), rows))
    rows = [[each.name, f"{terms_text(each.terms)} {each.remark}"] for each in rules.templates]
    report += section("Project templates", Table("ll", (), rows))
    rows = [[_dc_span(rules, row), row.name, row.takes] for row in rules.difficulties]
    report += section("Difficulties", Table("rll", ["DC", "Name", "Takes"], rows))
    report += section("The designers' rules", _bullets(rules.published))
    report += section(
        "Rulings: our choices where the designers are silent", _bullets(rules.rulings)
    )
    title = "Settings: rulings that a ruleset file can change"
    return report + section(title, Table("ll", (), _settings(rules)))


def validity_report(rules: Ruleset) -> Report:
    changes = (
        f" It changes {listed(rules.house_rules)} in {rules.extends}." if rules.extends else ""
    )
    return [_paragraph(f"{rules.name} is a valid ruleset.{changes}"), *map(note, rules.gaps)]


def tasks_report(skills: Iterable[Skill]) -> Report:
    rows: list[list[Cell]] = [
        [strong("" if index else skill.name), str(dc), task]
        for skill in skills
        for index, (task, dc) in enumerate(skill.tasks)
    ]
    if not rows:
        return [("There are no sample tasks.",)]
    credit = faint("The built-in tasks are ours, not the designers'.")
    return [Table("lrl", ["", "DC", "Task"], rows), (credit,)]


def _dc_span(rules: Ruleset, row: Difficulty) -> str:
    """The lowest row covers all below the next. Its own number is only what its name types as."""
    lowest, *higher = rules.difficulties
    if row == lowest and higher:
        return f"under {higher[0].starts}"
    return str(row.dc) if row.starts == row.dc else f"over {row.starts - 1}"


def _checks(rules: Ruleset) -> list[list[str]]:
    die, points = notation(rules.die), rules.points
    rows = [
        ["Rolls", listed(rules.kinds)],
        ["Abilities", listed(each.name for each in rules.abilities)],
    ]
    if rules.uses_abilities:
        scores, modifier = rules.scores, notation(rules.score_modifier)
        rows.append(["Scores", f"{scores[0]} to {scores[-1]}, with a modifier of {modifier}"])
    for tier in rules.tiers:
        modifiers = modifiers_text(tier)
        formula = _plus(die, tier.adds) + (modifiers and f", with {modifiers}")
        rows.append(
            [f"{tier.name} (default)" if tier == rules.default_tier else tier.name, formula]
        )
    if points:
        rows += [
            ["Check", _plus(die, points.adds)],
            ["With Expertise", _plus(die, points.expertise_adds)],
            ["Cap in one skill", notation(points.cap)],
            ["Free points", f"{notation(points.at_creation)}, then {points.per_level} a level"],
        ]
    return rows + [[f"@{name}", _table_text(rules, name)] for name, table in rules.tables.items()]


def _plus(die: str, adds: Node | None) -> str:
    return f"{die} + {notation(adds)}".replace("+ -", "- ", 1) if adds else die


def _table_text(rules: Ruleset, name: str) -> str:
    table = rules.tables[name]
    changed = rules.extends and key(f"tables.{name}") in map(key, rules.house_rules)
    steps = zip(table.values, table.levels, strict=True)
    text = ", ".join(f"{value} from level {level}" for value, level in steps)
    return (f"{table.title}: {text}" if table.title else text) + (
        " (house rule)" if changed else _MARKS[table.mark]
    )


def _settings(rules: Ruleset) -> list[list[str]]:
    settings = rules.settings
    automatic = f"A DC of {settings.automatic_dc} or less succeeds without a roll."
    rows = [
        ["extra_dice", _EXTRA_DICE[settings.extra_dice]],
        ["ties", _TIES[settings.ties]],
        [
            "automatic_success",
            automatic
            if settings.automatic_success
            else f"Every DC needs a roll, even {settings.automatic_dc} or less.",
        ],
        ["extra_roll", _EXTRA_ROLL[settings.extra_roll]],
        ["extra_criticals", _EXTRA_CRITICALS[settings.extra_criticals]],
        ["negative_progress", _NEGATIVE_PROGRESS[settings.negative_progress]],
        ["working_hours", f"A crafter can work {counted(settings.working_hours, 'hour')} a day."],
    ]
    if rules.points:
        when = "were at creation" if settings.free_points_from == "creation" else "are now"
        rows.append(["free_points_from", f"Free points use abilities as they {when}."])
    else:
        limits = [
            counted(tier.picks, f"{tier.name} pick")
            for tier in rules.tiers
            if tier.picks is not None
        ]
        picks = listed(limits) if limits else "any number of picks of each tier"
        rows.append(["tiers.*.picks", f"A new character has {picks}."])
    rows += [
        [f"tables.{name}", "The levels at which it rises."]
        for name, table in rules.tables.items()
        if table.mark
    ]
    return rows


def _skill_row(rules: Ruleset, skill: Skill) -> list[str]:
    if not rules.uses_abilities:
        return [_marked(skill) if skill.mark == "ours" else skill.name, ""]
    links = listed(skill.abilities, "or") if skill.abilities else ""
    if skill.mark == "ruling":
        return [skill.name, links + _MARKS[skill.mark]]
    return [_marked(skill), links]


def _class_row(each: CharacterClass) -> list[str]:
    text = f"{each.picks} of {', '.join(skill.name for skill in each.skills) or 'any skills'}."
    if each.expertise:
        picks = (f"{each.expertise.count(at)} at level {at}" for at in sorted({*each.expertise}))
        text += f" Expertise: {listed(picks)}."
    return [_marked(each), text]


def _origin_row(origin: Origin) -> list[str]:
    return [_marked(origin), listed(skill.name for skill in origin.skills)]


def _marked(item: Skill | Origin | CharacterClass) -> str:
    return item.name + _MARKS[item.mark]


def _paragraph(text: str) -> Table:
    return Table("l", (), [[" ".join(text.split())]])


def _bullets(texts: Iterable[str]) -> Table:
    return Table("ll", (), [["-", " ".join(text.split())] for text in texts])
