"""What an import made of each character, and what it left out."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from rollwright.errors import counted, listed, some_of
from rollwright.files.contents import FileContents
from rollwright.present.report import BLANK, Cell, Line, Report, Styled, Table, faint, note, strong
from rollwright.present.views import report_of
from rollwright.present.wording.effects import feature_text
from rollwright.present.wording.sheet_changes import differences_table
from rollwright.present.wording.sheets import sheet_summary
from rollwright.rules.checks.ratings import ratings
from rollwright.rules.importing.findings import Refused
from rollwright.rules.importing.imported import Imported, Imports
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.money import money_text

MOST_SHOWN_WHOLE = 12
"""More characters than this get a line each."""
_COLUMNS = 2
_MOST_NAMED = 3


@report_of.add
def imports_report(imports: Imports) -> Report:
    report = characters_report(imports.characters, brings_coins=False)
    files = [each.file for each in imports.characters if each.file]
    if len(files) > _MOST_NAMED:
        ending = f"Wrote {len(files):,} sheets in {files[0].parent.absolute().name}."
    else:
        ending = f"Wrote {listed(map(str, files))}." if files else "Nothing was written."
    return [*report, *refused_report(imports.refused), (ending,)]


def characters_report(characters: Sequence[Imported], *, brings_coins: bool) -> Report:
    """It ends with a blank line, unless it is empty."""
    counts = Counter(text for each in characters for text in each.left_out)
    if len(characters) > MOST_SHOWN_WHOLE:
        return [*map(_in_one_line, characters), BLANK, *_omissions(characters, counts)]
    shared = {text for text, times in counts.items() if times == len(characters) > 1}
    report: Report = []
    for each in characters:
        own = tuple(text for text in each.left_out if text not in shared)
        report += [*imported_report(replace(each, left_out=own), brings_coins=brings_coins), BLANK]
    return [*report, *_omissions(characters, shared)]


@report_of.add
def imported_report(imported: Imported, *, brings_coins: bool = False) -> Report:
    sheet = imported.sheet
    place = f"row {imported.row} of {imported.source}" if imported.row else imported.source
    report: Report = [
        (strong(sheet.name), f", {sheet_summary(sheet)} ({sheet.rules.name})"),
        (faint(f"From {place}"),),
    ]
    if imported.before:
        report += changes_report(imported)
    else:
        if sheet.rules.uses_abilities:
            scores = [sheet.ability_text(name) for name in sheet.modifiers]
            report.append(Table("l" * len(scores), [*sheet.modifiers], [scores]))
        lines = bonus_lines(sheet)
        height = -(-len(lines) // _COLUMNS)
        columns = (lines[first : first + height] for first in range(0, len(lines), height or 1))
        rows: list[Sequence[Cell]] = [*zip_longest(*columns, fillvalue=BLANK)]
        report += [BLANK, Table("l" * _COLUMNS, (), rows), BLANK]
    report += remarks_report(imported, brings_coins=brings_coins)
    return report[:-1] if report[-1] == BLANK else report


def bonus_lines(sheet: Sheet) -> list[Line]:
    """Each bonus, as `+5 Stealth (proficient)`."""
    lines: list[Line] = []
    for rating in ratings(sheet).values():
        name, kind = rating.skill.name, rating.skill.kind
        is_trained = name in sheet.trained
        if kind == "ability" and not is_trained and name in sheet.modifiers:
            continue
        kit = sheet.kit_text(name) if kind == "tool" else ""
        details = [rating.training.summary * is_trained, rating.edge, kit]
        aside = ", ".join(filter(None, details))
        shown = strong(name) if is_trained else name
        lines.append((f"{rating.adds} ", shown, *([faint(f" ({aside})")] if aside else [])))
    return lines


def changes_report(imported: Imported) -> Report:
    table = differences_table(change) if (change := imported.change) else None
    kept: Report = [(f"They keep {'; '.join(imported.kept)}.",)] if imported.kept else []
    return [table if table and table.rows else ("No figure on their sheet changes.",), *kept]


def remarks_report(imported: Imported, *, brings_coins: bool) -> Report:
    sheet, coins = imported.sheet, money_text(imported.copper)
    report: Report = [(strong(each.name), f": {feature_text(each)}.") for each in sheet.features]
    left_out = [*imported.left_out]
    if imported.copper and not imported.is_npc:
        if not brings_coins:
            left_out.append(
                f"{coins}: a sheet has no purse. To keep it, add the original to a party."
            )
        elif imported.before:
            report.append((f"Their purse stays as it is, though the file gives {coins}.",))
        else:
            report.append((f"They bring {coins}.",))
    report += [(Styled("Left out: ", "notice"), each) for each in left_out]
    return [*report, *map(note, sheet.notes)]


def refused_report(refused: Sequence[Refused]) -> Report:
    return [
        (Styled("Refused: ", "bad"), f"{each.source}: {problem}")
        for each in refused
        for problem in each.problems
    ]


def standing(imported: Imported) -> str:
    """`level 3, Rogue (an update, 2 things left out)`."""
    marks = ["an NPC"] * imported.is_npc + ["an update"] * (imported.before is not None)
    marks += [f"{counted(len(imported.left_out), 'thing')} left out"] * bool(imported.left_out)
    summary = sheet_summary(imported.sheet)
    return f"{summary} ({', '.join(marks)})" if marks else summary


def question(imports: Imports) -> str:
    updates = sum(each.before is not None for each in imports.characters)
    deeds = [
        f"{verb} {counted(number, 'character')}"
        for verb, number in (("add", len(imports.characters) - updates), ("update", updates))
        if number
    ]
    return f"{listed(deeds).capitalize()}?"


def _in_one_line(imported: Imported) -> Line:
    sheet, change = imported.sheet, imported.change
    changed = [each.what for each in change.differences] if change else []
    return (
        strong(sheet.name),
        f", {sheet_summary(sheet)}",
        faint(f". Changes: {listed(changed)}" if change else ""),
    )


def _omissions(characters: Sequence[Imported], wanted: Container[str]) -> Report:
    """Each once, with whom it concerns."""
    whose = defaultdict(list)
    for each in characters:
        for text in filter(wanted.__contains__, each.left_out):
            whose[text].append(each.sheet.name)
    report: Report = []
    for text, names in whose.items():
        whom = "everyone" if len(names) == len(characters) else some_of(names, _MOST_NAMED)
        report.append((Styled(f"Left out for {whom}: ", "notice"), text))
    return [*report, BLANK] if report else []


@report_of.add
def file_report(file: FileContents) -> Report:
    return [(f"{file.name}, {counted(len(file.content), 'byte')}",)]
