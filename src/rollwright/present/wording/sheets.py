"""Character sheets."""

from collections.abc import Iterable, Sequence

from rollwright.errors import listed
from rollwright.present.report import BLANK, Cell, Report, Table, faint, note, section, strong
from rollwright.present.views import report_of
from rollwright.present.wording.effects import feature_text
from rollwright.rules.checks.ratings import Rating, Ratings, ratings
from rollwright.rules.effects import Effect, lasting
from rollwright.rules.sheets.sheet import Budget, Sheet, Training

KINDS = {
    "skill": "Skills",
    "tool": "Tools",
    "ability": "Ability rolls",
    "save": "Saves",
    "attack": "Attacks",
    "spell": "Spells",
}


@report_of.add
def sheet_report(sheet: Sheet, effects: Sequence[Effect] = ()) -> Report:
    report: Report = [(strong(sheet.name), f", {sheet_summary(sheet)} ({sheet.rules.name})")]
    if sheet.modifiers:
        values = [sheet.ability_text(name) for name in sheet.modifiers]
        report += [BLANK, Table("l" * len(values), [*sheet.modifiers], [values])]
    return [*report, *training_report(sheet, effects)]


def training_report(sheet: Sheet, effects: Sequence[Effect]) -> Report:
    """What the character can roll, and where each point came from."""
    report: Report = []
    rated = ratings(sheet, effects).values()
    for kind, title in KINDS.items():
        report += section(title, _table(sheet, [each for each in rated if each.skill.kind == kind]))
    features: list[list[Cell]] = [
        [strong(each.name), feature_text(each)] for each in sheet.features
    ]
    report += section("Features", Table("ll", (), features))
    if sheet.budget:
        report += section("Free points", _budget(sheet.budget))
    notes = [*sheet.notes]
    if sheet.rules.passive is not None and (staying := lasting(effects)):
        notes.append(f"Passive scores count {listed(each.name for each in staying)}.")
    return [*report, BLANK, *map(note, notes)] if notes else report


@report_of.add
def ratings_report(rated: Ratings) -> Report:
    rows = [
        [each.skill.name, adds_text(each), "-" if each.passive is None else str(each.passive)]
        for each in rated.values()
    ]
    return [Table("llr", ["", _adds_title(rated.values()), "Passive"], rows)]


def validity_report(sheet: Sheet) -> Report:
    return [
        (
            strong(sheet.name),
            f" is a legal character: {sheet_summary(sheet)} ({sheet.rules.name}).",
        ),
        *map(note, sheet.notes),
    ]


def sheet_summary(sheet: Sheet) -> str:
    if sheet.is_stat_block:
        return "a stat block"
    classes = " / ".join(f"{name} {level}" for name, level in sheet.classes.items())
    facts = [
        f"level {sheet.level}",
        classes if len(sheet.classes) > 1 else "".join(sheet.classes),
        sheet.species,
        sheet.culture,
        sheet.background,
    ]
    return ", ".join(filter(None, facts))


def _table(sheet: Sheet, rated: list[Rating]) -> Table:
    rows: list[list[Cell]] = []
    for rating in rated:
        training, name = rating.training, rating.skill.name
        is_tool = rating.skill.kind == "tool"
        kit = sheet.kit_text(name) if is_tool else ""
        rows.append(
            [
                strong(name) if name in sheet.trained else name,
                training.tier.name if training.tier else str(training.points or "-"),
                adds_text(rating),
                rating.ability or ("any" if is_tool else "-"),
                "-" if rating.passive is None else str(rating.passive),
                faint("; ".join(filter(None, [_sources(training), kit]))),
            ]
        )
    has_points = bool(sheet.budget) and not any(each.training.tier for each in rated)
    header = [
        "",
        "Points" if has_points else "Tier",
        _adds_title(rated),
        "Ability",
        "Passive",
        "From",
    ]
    alignment = "lrrlrl" if has_points else "llllrl"
    if sheet.rules.passive is None:
        del header[-2]
        return Table(alignment[:-2] + "l", header, [[*row[:-2], row[-1]] for row in rows])
    return Table(alignment, header, rows)


def _adds_title(rated: Iterable[Rating]) -> str:
    return "Adds" if all(each.is_added for each in rated) else "Rating"


def adds_text(rating: Rating) -> str:
    return f"{rating.adds}, {rating.edge}" if rating.edge else rating.adds


def _sources(training: Training) -> str:
    expertise = f"Expertise ({listed(training.expertise)})" if training.expertise else ""
    return "; ".join(filter(None, [training.tier_source, training.point_sources, expertise]))


def _budget(budget: Budget) -> Table:
    rows: list[list[Cell]] = [[f"{share.points:+}", share.source] for share in budget.earned]
    rows.append([f"{-budget.spent:+}", "spent"])
    rows.append(
        [strong(f"= {budget.unspent}"), f"unspent, with a cap of {budget.cap} in one skill"]
    )
    return Table("rl", (), rows)
