"""Reads a roster: a table with one character in each row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rollwright.errors import FileError, quoted, some_of
from rollwright.files.tables import Cells, tables_in
from rollwright.rules.importing.findings import Found, Refused
from rollwright.rules.importing.roster_columns import ABOVE_THE_HEADINGS, Headings, headings_in
from rollwright.rules.importing.roster_rows import RowReader
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import key

MOST_ROWS = 10_000
_ROOM = MOST_ROWS + 2 * ABOVE_THE_HEADINGS
_MOST_NAMED = 40
_SUMS = ("total", "totals", "sum", "average", "averages", "mean", "grandtotal", "partytotal")
_REPEATABLE = ("skills", "expertise", "tools", "owned", "saves", "features", "tier")


def roster_rows(content: bytes, file: str, rules: Ruleset) -> list[Found | Refused] | None:
    """None if it has no headings that we know, and so is no roster."""
    tables = [(each, headings_in(each, rules)) for each in tables_in(content, file, _ROOM)]
    rosters = [(cells, headings) for cells, headings in tables if headings]
    if not rosters:
        return None
    cells, headings = max(rosters, key=lambda each: 0 if each[0].tab else len(each[1].columns))
    rows, notes = _characters_in(cells, headings)
    if faults := [*_faults(cells, headings, len(rows))]:
        raise FileError(file, faults)
    if headings.ignored:
        notes.append(f"Columns that are not read: {_some([*map(quoted, headings.ignored)])}.")
    if tabs := [quoted(each.tab) for each, _ in rosters if each.tab != cells.tab]:
        notes.append(f"Tabs after the first roster: {_some(tabs)}. Save each as a file of its own.")
    ticks = _ones_are_ticks(rows.values(), headings)
    reader, found = (
        RowReader(headings.columns, rules, ones_are_ticks=ticks),
        list[Found | Refused](),
    )
    for number, row in rows.items():
        described, problems = reader.read(row)
        described.left_out += notes
        texts = [f"Row {number}, {column.heading}: {problem}" for column, problem in problems]
        if any(row[headings.width :]):
            texts = [
                f"Row {number} has more cells than there are headings. Give each column a "
                "heading, and put a list that has commas in quotes."
            ]
        found.append(Refused(file, (*texts,), number) if texts else Found(file, described, number))
    return found


def _characters_in(cells: Cells, headings: Headings) -> tuple[dict[int, list[str]], list[str]]:
    """Without lines, repeated headings, totals and remarks. It gives a note on the last two."""
    name = next(each.place for each in headings.columns if each.holds == "name")
    rows, passed_over = {}, []
    for number, row in cells.rows.items():
        filled = [cell for cell in row if cell.strip("-=_ ")]
        if number <= headings.row or not filled or row == cells.rows[headings.row]:
            continue
        label = next(filter(None, [*row[name:][:1], row[0]]), "")
        words = [cell for cell in filled if any(map(str.isalpha, cell))]
        is_a_sum = key(label[:20]).rstrip(":") in _SUMS and words == [label]
        if is_a_sum or len(filled) == 1:
            passed_over.append(f"row {number} ({quoted(filled[0])})")
        else:
            rows[number] = row
    return rows, [f"Taken for a remark or a total: {_some(passed_over)}."] * bool(passed_over)


def _faults(cells: Cells, headings: Headings, characters: int) -> Iterator[str]:
    if characters > MOST_ROWS or len(cells.rows) == _ROOM:
        yield f"It is over the limit of {MOST_ROWS:,} rows. Split it into several files."
    if cells.fault:
        yield cells.fault
    elif not characters:
        yield "It has headings, but no characters. Fill in a row for each, with more than a name."
    single = [each for each in headings.columns if each.holds not in _REPEATABLE]
    for meaning, times in Counter((each.holds, each.of) for each in single).items():
        if times > 1:
            same = [quoted(each.heading) for each in single if (each.holds, each.of) == meaning]
            yield f"Row {headings.row}: {_some(same)} mean the same. Keep one, and rename the rest."


def _some(names: Sequence[str]) -> str:
    return some_of(names, _MOST_NAMED)


def _ones_are_ticks(rows: Iterable[list[str]], headings: Headings) -> bool:
    """Under several skills, nothing but 0 and 1 can hardly be their bonuses."""
    places = [each.place for each in headings.columns if each.holds == "skill"]
    values = {row[place] for row in rows for place in places if place < len(row)}
    return len(places) > 2 and values <= {"0", "1", ""}
