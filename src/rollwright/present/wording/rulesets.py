"""Rulesets, with the designers' rules kept apart from our rulings and a table's own."""

from collections.abc import Iterable

from rollwright.dice.printer import notation
from rollwright.dice.tree import Node
from rollwright.errors import counted, listed
from rollwright.present.report import BLANK, Cell, Report, Table, faint, note, section, strong
from rollwright.present.views import report_of
from rollwright.present.wording.effects import effect_text, feature_text, modifiers_text
from rollwright.present.wording.outcomes import die_rows, outcome_rows, work_rows
from rollwright.present.wording.settings import settings_of
from rollwright.present.wording.terms import terms_text
from rollwright.rules.rulesets.loading import STARTERS
from rollwright.rules.rulesets.ruleset import (
    CharacterClass,
    Difficulty,
    Origin,
    Ruleset,
    Rulesets,
    Skill,
    Template,
)
from rollwright.rules.rulesets.shape import FeatureEntry
from rollwright.values.names import display_name, key

_NOUNS = {
    **{
        f"{each}s": each
        for each in ("setting", "skill", "tool", "culture", "background", "feature")
    },
    "tiers": "tier",
    "outcomes": "outcome",
    "classes": "class",
    "effects": "effect",
    "projects": "template",
    "tables": "level table",
    "difficulties": "difficulty",
}
_MARKS = {None: "", "ruling": " (ruling)", "ours": " (ours)"}


@report_of.add
def listing_report(rulesets: Rulesets) -> Report:
    published: list[list[Cell]] = []
    starters: list[list[Cell]] = []
    for rules in rulesets:
        row: list[Cell] = [strong(rules.name), rules.title, "points" if rules.points else "tiers"]
        (starters if rules.name in STARTERS else published).append(row)
    header = ["Name", "Game", "Rates skills by"]
    return [
        Table("lll", header, published),
        *section("Starters for a game of your own", Table("lll", header, starters)),
    ]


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
    return [
        *report,
        *(block for each in sections(rules, with_keys=True).items() for block in section(*each)),
    ]


def sections(rules: Ruleset, *, with_keys: bool = False) -> dict[str, Table]:
    """By title. Some have no rows. `with_keys` names each setting as a file does."""
    templates = [
        [_marked(each), f"{terms_text(each.terms)} {each.remark}"] for each in rules.templates
    ]
    settings = _settings(rules) if with_keys else [[s.title, s.text] for s in settings_of(rules)]
    dcs = [[_dc_span(rules, row), row.name, row.takes] for row in rules.difficulties]
    return {
        "Checks": Table("ll", (), _checks(rules)),
        "Outcomes, from the best": Table("lll", (), outcome_rows(rules)),
        "A project's checks": Table("ll", (), work_rows(rules)),
        "Skills": Table("ll", (), [_skill_row(rules, each) for each in rules.skills]),
        "Tools": Table("l", (), [[", ".join(map(_marked, rules.tools))]] if rules.tools else []),
        "Classes": Table("ll", (), [*map(_class_row, rules.classes)]),
        "Species": Table("ll", (), [*map(_origin_row, rules.species)]),
        "Features": Table("ll", (), [[each.name, _feature_text(each)] for each in rules.features]),
        "Cultures": Table("ll", (), [*map(_origin_row, rules.cultures)]),
        "Backgrounds": Table("ll", (), [*map(_origin_row, rules.backgrounds)]),
        "Effects": Table("ll", (), [[each.name, effect_text(each)] for each in rules.effects]),
        "Project templates": Table("ll", (), templates),
        "Difficulties": Table("rll", ["DC", "Name", "Takes"], dcs),
        "The designers' rules": _bullets(rules.published),
        "Rulings: our choices where the designers are silent": _bullets(rules.rulings),
        "Settings: rulings that house rules can change": Table("ll", (), settings),
    }


def playing(rules: Ruleset) -> str:
    """What a table plays, in a few words."""
    if not rules.extends:
        return rules.title or rules.name
    return f"{rules.title or 'House rules'}, over {rules.extends}"


def rule_name(path: str) -> str:
    """`skills.Sailing` is `the skill Sailing`."""
    section, _, name = path.partition(".")
    if noun := _NOUNS.get(key(section)):
        return f"the {noun} {name.replace('_', ' ')}"
    return path


def validity_report(rules: Ruleset) -> Report:
    changes = (
        f" It changes {listed(rules.house_rules)} in {rules.extends}." if rules.extends else ""
    )
    return [
        _paragraph(f"{rules.name} is a valid ruleset.{changes}"),
        *map(note, (*rules.doubts, *rules.gaps)),
    ]


def tasks_report(skills: Iterable[Skill]) -> Report:
    table = tasks_table(skills)
    credit = faint("The built-in tasks are ours, not the designers'.")
    return [table, (credit,)] if table.rows else [("There are no sample tasks.",)]


def tasks_table(skills: Iterable[Skill]) -> Table:
    rows: list[list[Cell]] = [
        [strong("" if index else skill.name), str(dc), task]
        for skill in skills
        for index, (task, dc) in enumerate(skill.tasks)
    ]
    return Table("lrl", ["", "DC", "Task"], rows)


def _dc_span(rules: Ruleset, row: Difficulty) -> str:
    """The lowest row covers all below the next. Its own number is only what its name types as."""
    lowest, *higher = rules.difficulties
    if row == lowest and higher:
        return f"under {higher[0].starts}"
    return str(row.dc) if row.starts == row.dc else f"over {row.starts - 1}"


def _checks(rules: Ruleset) -> list[list[str]]:
    points, rows = rules.points, [["Rolls", listed(rules.kinds)], *die_rows(rules)]
    if rules.abilities:
        rows.append(["Abilities", listed(each.name for each in rules.abilities)])
    if rules.uses_abilities:
        scores, modifier = rules.scores, notation(rules.score_modifier)
        rows.append(["Scores", f"{scores[0]} to {scores[-1]}, with a modifier of {modifier}"])
    for tier in rules.tiers:
        modifiers = modifiers_text(tier)
        formula = _plus(rules, tier.adds) + (modifiers and f", with {modifiers}")
        rows.append(
            [f"{tier.name} (default)" if tier == rules.default_tier else tier.name, formula]
        )
    if points:
        rows.append(["Check", _plus(rules, points.adds)])
        if points.expertise_adds:
            rows.append(["With Expertise", _plus(rules, points.expertise_adds)])
        free = f"{notation(points.at_creation)}, then {notation(points.per_level)} a level"
        rows += [["Cap in one skill", notation(points.cap)], ["Free points", free]]
    return rows + [[f"@{name}", _table_text(rules, name)] for name, table in rules.tables.items()]


def _plus(rules: Ruleset, adds: Node | None) -> str:
    if not rules.check.adds_rating:
        return f"a rating of {notation(adds) if adds else 0}"
    die = notation(rules.check.die)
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
    rows = [[each.key, each.text] for each in settings_of(rules) if each.key != "automatic_dc"]
    if not rules.points:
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
    skills = ", ".join(skill.name for skill in each.skills) or "any skills"
    text = f"{each.picks} of {skills}." if each.picks else ""
    if each.expertise:
        picks = (f"{each.expertise.count(at)} at level {at}" for at in sorted({*each.expertise}))
        text += f" Expertise: {listed(picks)}."
    gains = (f"{name} at level {at}" for name, at in {**each.features, **each.offers}.items())
    for title, names in (
        ("Saves", each.saves),
        ("Tools", [t.name for t in each.tools]),
        ("Features", [*gains]),
    ):
        text += f" {title}: {listed(names)}." if names else ""
    return [_marked(each), text.strip()]


def _feature_text(feature: FeatureEntry) -> str:
    tiers = [f"{tier} in {display_name(skill)}" for skill, tier in feature.tiers.items()]
    return "; ".join([*[feature_text(feature)] * feature.does_something, *tiers])


def _origin_row(origin: Origin) -> list[str]:
    gifts = [*(each.name for each in (*origin.skills, *origin.tools)), *origin.features]
    return [_marked(origin), listed(gifts) if gifts else ""]


def _marked(item: Skill | Origin | CharacterClass | Template) -> str:
    return item.name + _MARKS[item.mark]


def _paragraph(text: str) -> Table:
    return Table("l", (), [[" ".join(text.split())]])


def _bullets(texts: Iterable[str]) -> Table:
    return Table("ll", (), [["-", " ".join(text.split())] for text in texts])
