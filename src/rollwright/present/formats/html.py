"""Draws a report as HTML. The classes are the styles' names, and `r` for a right-aligned cell."""

from collections.abc import Iterable
from html import escape
from itertools import zip_longest

from rollwright.present.report import Bar, Cell, Report, Table
from rollwright.remedies import Remedy

_NOTEBOOK_STYLE = """
.rollwright p { margin: 0; min-height: 1em; white-space: pre-wrap }
.rollwright th, .rollwright td { padding: 1px 8px; text-align: left }
.rollwright .r { text-align: right }
.rollwright .strong, .rollwright .good, .rollwright .bad { font-weight: bold }
.rollwright .faint { opacity: .7 }
.rollwright .notice { font-style: italic }
.rollwright .good { color: #009e73; fill: #009e73 }
.rollwright .bad { color: #d55e00 }
"""


def for_notebook(report: Report) -> str:
    # The other classes keep a notebook from reading dollar signs in a name as mathematics.
    classes = "rollwright tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}"><style>{_NOTEBOOK_STYLE}</style>{as_html(report)}</div>'


def as_html(report: Report) -> str:
    return "".join(
        _table(block) if isinstance(block, Table) else f"<p>{line_html(block)}</p>"
        for block in report
    )


def line_html(line: Iterable[Cell]) -> str:
    return "".join(map(_cell, line))


def _table(table: Table) -> str:
    """Cells have their labels, so that a narrow page can show each row as a block."""
    sides = [' class="r"' if letter == "r" else "" for letter in table.alignment]
    head = "".join(
        f"<th{side}>{escape(title)}</th>" if title else "<td></td>"
        for side, title in zip(sides, table.header, strict=False)
    )
    labels = [title and f' data-label="{escape(title)}"' for title in table.header]
    rows = (
        "".join(
            f"<td{side}{label}>{_cell(cell)}</td>"
            for side, label, cell in zip_longest(sides, labels, row, fillvalue="")
        )
        for row in table.rows
    )
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table>{head and f'<thead><tr>{head}</tr></thead>'}{body}</table>"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    if isinstance(cell, tuple):
        return line_html(cell)
    if isinstance(cell, Remedy):  # a page shows its controls beside the result
        return ""
    if isinstance(cell, Bar):
        bar = f'<rect width="{cell.share:.1%}" height="100%" class="{cell.style or "bar"}"/>'
        return f'<svg width="200" height="14" fill="#0072b2" aria-hidden="true">{bar}</svg>'
    if cell.style == "dropped":
        return f'<s class="faint">{escape(cell.text.strip("~"))}</s>'
    return f'<span class="{cell.style}">{escape(cell.text)}</span>' if cell.text else ""
