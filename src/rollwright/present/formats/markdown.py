"""Draws a report as Markdown."""

import re
from itertools import zip_longest

from rollwright.present.report import Bar, Cell, Line, Report, Styled, Table, text_of
from rollwright.values.escaping import harmless

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$!@]|(?<=\w):(?=\S)|(?<=www)\.|^[-+]")
_FIGURE = re.compile(r"[-+]?[0-9.]+%?(?: +\(-?[0-9]*\))?")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def literal(text: str) -> str:
    """It shows as it is written, whatever Markdown would have made of it."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", harmless(text)))


def as_markdown(report: Report) -> str:
    blocks = (_table(each) if isinstance(each, Table) else _line(each) for each in report)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _line(line: Line) -> str:
    return "".join(map(_cell, line))


def _cell(cell: Cell) -> str:
    if isinstance(cell, Bar):
        return ""
    if isinstance(cell, tuple):
        return _line(cell)
    text = text_of(cell).strip() if isinstance(cell, Styled) else text_of(cell)
    text = text if _FIGURE.fullmatch(text) else literal(text)
    return f"**{text}**" if text and isinstance(cell, Styled) and cell.style == "strong" else text


def _table(table: Table) -> str:
    """One with no header only lays out text, which becomes paragraphs."""
    if not table.header:
        return "\n\n".join(" ".join(map(_cell, row)) for row in table.rows)
    rule = ["---:" if side == "r" else "---" for side in table.alignment]
    rows = [[*map(literal, table.header)], rule, *([*map(_cell, row)] for row in table.rows)]
    padded = ((text.strip() for text, _ in zip_longest(row, rule, fillvalue="")) for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in padded)
