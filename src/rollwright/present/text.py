"""Draws a report as lines of text."""

import re
from collections.abc import Callable
from io import StringIO

from msgspec import Struct

from rollwright.present.report import Bar, Cell, Piece, Report, Span, Style, Table

# Control characters, and those that reorder a line or cannot be encoded.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_STARTS = ("=", "+", "-", "@")
_EIGHTHS = " ▏▎▍▌▋▊▉"
_GAP = 2
_LONGEST_BAR = 40


class Screen(Struct, frozen=True):
    """Where the text is going."""

    width: int = 80
    paint: Callable[[str, Style], str] | None = None
    """Adds a terminal's colours. None leaves the text plain."""
    unicode: bool = True


def harmless(text: str) -> str:
    """The text with anything that a terminal would obey spelled out instead."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def as_text(report: Report, screen: Screen) -> str:
    return "\n".join(
        _table(block, screen)
        if isinstance(block, Table)
        else "".join([_piece(piece, screen) for piece in block])
        for block in report
    )


def _piece(piece: Piece, screen: Screen) -> str:
    if isinstance(piece, str):
        return harmless(piece)
    return _painted(harmless(piece.text), piece.style, screen)


def _painted(text: str, style: Style | None, screen: Screen) -> str:
    return screen.paint(text, style) if screen.paint and style and text else text


def _table(table: Table, screen: Screen) -> str:
    # Rich takes a third as long to import as a whole check takes, so only tables pay for it.
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    bar_width = _bar_width(table, screen.width)

    def drawn(cell: Cell) -> Text:
        if not isinstance(cell, Bar):
            return Text.from_ansi(_piece(cell, screen))
        full, part = divmod(round(cell.share * bar_width * 8), 8)
        bar = ("█" * full + _EIGHTHS[part]).rstrip() if screen.unicode else "#" * full
        return Text.from_ansi(_painted(bar, cell.style, screen))

    grid = Grid.grid(padding=(0, _GAP))
    for letter in table.alignment:
        grid.add_column(justify="right" if letter == "r" else "left", overflow="fold")
    if table.header:
        grid.add_row(*(drawn(Span(title, "faint")) for title in table.header))
    for row in table.rows:
        grid.add_row(*map(drawn, row))
    page = StringIO()
    Console(
        file=page,
        width=screen.width,
        height=1,
        color_system="standard" if screen.paint else None,
        force_jupyter=False,
        legacy_windows=False,
    ).print(grid)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _bar_width(table: Table, width: int) -> int:
    """What the other columns leave for each column of bars."""
    if "b" not in table.alignment:
        return 0
    columns = zip(*filter(None, (table.header, *table.rows)), strict=True)
    used = sum(_GAP + max(map(_length, column)) for column in columns)
    return max(min((width - used) // table.alignment.count("b"), _LONGEST_BAR), 1)


def _length(cell: Cell) -> int:
    return 0 if isinstance(cell, Bar) else len(cell if isinstance(cell, str) else cell.text)


def inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if not isinstance(value, str):
        return value
    return f"'{harmless(value)}" if value.lstrip().startswith(_FORMULA_STARTS) else harmless(value)
