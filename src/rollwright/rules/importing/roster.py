"""Reads a roster: a table with one character in each row."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rollwright.errors import FileError, listed, quoted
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
    reader, found = RowReader(headings.columns, rules), list[Found | Refused]()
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
        is_a_sum = any(key(cell[:20]).rstrip(":") in _SUMS for cell in (*row[name:][:1], row[0]))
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
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 1 else names)
