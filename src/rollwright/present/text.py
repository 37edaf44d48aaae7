"""Draws a report as lines of text."""

import re
from collections.abc import Callable
from functools import cache
from itertools import zip_longest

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
    """Rich measures and wraps the cells. Its own tables take ten times as long to lay out."""
    from rich.cells import cell_len

    header = [Span(title, "faint") for title in table.header]
    rows = [*filter(None, [header]), *table.rows]
    grid = [[*map(_text_of, row), *[""] * (len(table.alignment) - len(row))] for row in rows]
    widths = _fitted(
        [max(map(cell_len, column)) for column in zip(*grid, strict=True)], table, screen
    )
    lines = []
    for row, texts in zip(rows, grid, strict=True):
        columns = []
        for cell, text, width, side in zip(row, texts, widths, table.alignment, strict=False):
            parts = [_bar(cell, width, screen)] if isinstance(cell, Bar) else _wrapped(text, width)
            style = None if isinstance(cell, str) else cell.style
            padded = [
                (_painted(each, style, screen), " " * (width - cell_len(each))) for each in parts
            ]
            columns.append([gap + each if side == "r" else each + gap for each, gap in padded])
        for pieces in zip_longest(*columns):
            filled = (piece or " " * width for piece, width in zip(pieces, widths, strict=False))
            lines.append((" " * _GAP).join(filled).rstrip())
    return "\n".join(lines)


def _text_of(cell: Cell) -> str:
    return "" if isinstance(cell, Bar) else harmless(cell if isinstance(cell, str) else cell.text)


def _fitted(widths: list[int], table: Table, screen: Screen) -> list[int]:
    """The widest columns give way until all fit, and columns of bars share what is left."""
    room = screen.width - _GAP * (len(widths) - 1)
    if bars := table.alignment.count("b"):
        bar = max(min((room - _GAP - sum(widths)) // bars, _LONGEST_BAR), 1)
        widths = [
            bar if side == "b" else own for own, side in zip(widths, table.alignment, strict=True)
        ]
    fitting = (most for most in range(room, 1, -1) if sum(min(own, most) for own in widths) <= room)
    most = next(fitting, 2)  # a letter can be two cells wide
    return [min(own, most) for own in widths]


def _wrapped(text: str, width: int) -> list[str]:
    return [text] if len(text) <= width and text.isascii() else _wrapper()(text, width)


@cache
def _wrapper() -> Callable[[str, int], list[str]]:
    # These take a third as long to import as a whole check takes, and few cells need them.
    from rich.console import Console
    from rich.text import Text

    console = Console()
    return lambda text, width: [line.plain.rstrip() for line in Text(text).wrap(console, width)]


def _bar(bar: Bar, width: int, screen: Screen) -> str:
    full, part = divmod(round(bar.share * width * 8), 8)
    return ("█" * full + _EIGHTHS[part]).rstrip() if screen.unicode else "#" * full


def inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if not isinstance(value, str):
        return value
    return f"'{harmless(value)}" if value.lstrip().startswith(_FORMULA_STARTS) else harmless(value)
