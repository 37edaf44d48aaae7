"""Reads and writes spreadsheets, as rows of text."""

import csv
import re
import warnings
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from itertools import islice
from unicodedata import normalize

from msgspec import Struct

from rollwright.errors import FileError
from rollwright.files.contents import TableFormat
from rollwright.values.escaping import inert

MOST_COLUMNS = 500
_MOST_TEXT = 10 * 2**20
_MOST_UNPACKED = 40 * 2**20
_MOST_TABS, _MOST_CELLS = 30, 3_000_000
_LAST_ROW = 2**20
"""Excel's."""
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
"""Given more to choose from, chardet often takes a few accents for another alphabet's."""
_KEPT_AS_TEXT = re.compile(r"'(?=\s*[-=+@])")


class Cells(Struct):
    """One way to read a file: a tab of a workbook, or text with one of the separators."""

    tab: str = ""
    rows: dict[int, list[str]] = {}
    """By their numbers, without the blank ones."""
    fault: str = ""
    """Why the reading stopped early, if it did."""

    def fill(self, rows: Iterable[Sequence[object]], most: int) -> None:
        for number, row in enumerate(islice(rows, _LAST_ROW), start=1):
            if row and any(texts := [*map(_text, row[:MOST_COLUMNS])]):
                self.rows[number] = texts
                if len(self.rows) == most:
                    return


def tables_in(content: bytes, file: str, most_rows: int) -> list[Cells]:
    """Only the caller can tell which of these has the headings that it wants."""
    if content.startswith(b"PK\3\4"):
        return _tabs(content, file, most_rows)
    if len(content) > _MOST_TEXT:
        raise FileError(file, ["It is over the limit of 10 MB for a table. Is it the right file?"])
    from chardet import detect  # slow to import

    found = detect(content, max_bytes=_MOST_TEXT, include_encodings=_ENCODINGS)["encoding"]
    text = content.decode(found, "replace") if found else ""
    return [_separated(text, each, most_rows) for each in ",;\t"]


def _separated(text: str, separator: str, most_rows: int) -> Cells:
    cells = Cells()
    # Unless it is strict, a quote that is never closed silently swallows every later row.
    rows = csv.reader(
        StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    try:
        cells.fill(rows, most_rows)
    except csv.Error as error:
        cells.fault = (
            f"Row {max(cells.rows, default=0) + 1} cannot be read ({error}). Look for a quote mark "
            "that is not closed, or that has text after it."
        )
    return cells


def _tabs(content: bytes, file: str, most_rows: int) -> list[Cells]:
    from zipfile import ZipFile

    from openpyxl import load_workbook  # slow to import

    tabs, room = [], _MOST_CELLS

    def counted(row: Sequence[object]) -> Sequence[object]:
        nonlocal room
        if (room := room - 1 - len(row)) < 0:
            raise FileError(file, ["It has too many rows and cells. Save the roster's tab as CSV."])
        return row

    try:
        if sum(each.file_size for each in ZipFile(BytesIO(content)).infolist()) > _MOST_UNPACKED:
            raise FileError(file, ["Unpacked, it is over 40 MB. Save the roster's tab as CSV."])
        with warnings.catch_warnings(action="ignore"):  # of styles and such, which we never read
            book = load_workbook(BytesIO(content), read_only=True, data_only=True)
            shown = [each for each in book.worksheets if each.sheet_state == "visible"]
            for tab in shown[:_MOST_TABS]:
                tab.reset_dimensions()  # some programs misstate them
                tabs.append(cells := Cells(tab.title))
                cells.fill(map(counted, tab.iter_rows(values_only=True)), most_rows)
    except FileError:
        raise
    except Exception:  # a damaged or foreign archive can make openpyxl raise nearly anything
        return []
    return tabs


def _text(cell: object) -> str:
    if isinstance(cell, float):  # as Excel shows it, and not as 0.30000000000000004
        return f"{cell:.15g}"
    text = "" if cell is None else normalize("NFC", str(cell)).strip()
    return text[1:] if _KEPT_AS_TEXT.match(text) else text


def table_bytes(rows: Iterable[Sequence[object]], form: TableFormat) -> bytes:
    """No cell of it can run as a formula."""
    safe = [[*map(inert, row)] for row in rows]
    if form != "xlsx":
        text = StringIO()
        csv.writer(text, "excel-tab" if form == "tsv" else "excel").writerows(safe)
        return text.getvalue().encode("utf-8-sig")  # Excel needs the mark, to read accents
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book, content = Workbook(write_only=True), BytesIO()
    tab = book.create_sheet("Roster")
    tab.freeze_panes = "B2"
    for place, column in enumerate(zip(*safe, strict=True), start=1):
        widest = max(len(str(cell)) for cell in column)
        tab.column_dimensions[get_column_letter(place)].width = min(widest + 3, 50)
    for row in safe:
        tab.append([None if cell == "" else cell for cell in row])
    book.save(content)
    return content.getvalue()
