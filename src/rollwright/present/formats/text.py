"""Draws a report as lines of text."""

from collections.abc import Callable
from functools import cache
from itertools import zip_longest

from msgspec import Struct

from rollwright.present.report import Bar, Cell, Piece, Report, Style, Styled, Table, plain, text_of
from rollwright.remedies import PROGRAMMER, Audience
from rollwright.values.escaping import harmless

_EIGHTHS = " ▏▎▍▌▋▊▉"
_GAP = 2
_LONGEST_BAR = 40


class Screen(Struct, frozen=True):
    """Where the text is going."""

    width: int = 80
    paint: Callable[[str, Style], str] | None = None
    """Adds a terminal's colours. None leaves the text plain."""
    unicode: bool = True
    audience: Audience = PROGRAMMER


def as_text(report: Report, screen: Screen) -> str:
    return "\n".join(
        _table(block, screen)
        if isinstance(block, Table)
        else "".join([_piece(piece, screen) for piece in block])
        for block in report
    )


def _piece(piece: Piece, screen: Screen) -> str:
    text = harmless(text_of(piece, screen.audience))
    return _painted(text, piece.style, screen) if isinstance(piece, Styled) else text


def _painted(text: str, style: Style | None, screen: Screen) -> str:
    return screen.paint(text, style) if screen.paint and style and text else text


def _table(table: Table, screen: Screen) -> str:
    """Rich measures and wraps the cells. Its own tables take ten times as long to lay out."""
    from rich.cells import cell_len

    header = [Styled(title, "faint") for title in table.header]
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
            style = cell.style if isinstance(cell, Styled | Bar) else None
            padded = [
                (_painted(each, style, screen), " " * (width - cell_len(each))) for each in parts
            ]
            columns.append([gap + each if side == "r" else each + gap for each, gap in padded])
        for pieces in zip_longest(*columns):
            filled = (piece or " " * width for piece, width in zip(pieces, widths, strict=False))
            lines.append((" " * _GAP).join(filled).rstrip())
    return "\n".join(lines)


def _text_of(cell: Cell) -> str:
    if isinstance(cell, Bar):
        return ""
    return harmless(plain(cell) if isinstance(cell, tuple) else text_of(cell))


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
    fitted = [min(own, most) for own in widths]
    cut = [place for place, own in enumerate(widths) if own > most]
    for place in cut[::-1][: max(room - sum(fitted), 0)]:  # the last columns hold the results
        fitted[place] += 1
    return fitted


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
