"""Draws a report as HTML, for notebooks."""

from html import escape

from rollwright.present.report import Bar, Cell, Report, Style, Table

_STYLES: dict[Style, str] = {
    "strong": "font-weight:bold",
    "faint": "opacity:.7",
    "good": "font-weight:bold;color:#009e73",
    "bad": "font-weight:bold;color:#d55e00",
    "notice": "font-style:italic",
}


def as_html(report: Report) -> str:
    blocks = (
        _table(block)
        if isinstance(block, Table)
        else f'<div style="white-space:pre-wrap">{"".join(map(_cell, block)) or " "}</div>'
        for block in report
    )
    # The classes keep a notebook from reading dollar signs in a name as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'


def _table(table: Table) -> str:
    sides = ["right" if letter == "r" else "left" for letter in table.alignment]
    rows = [("th", table.header), *(("td", row) for row in table.rows)]
    lines = (
        "".join(
            f'<{tag} style="text-align:{side};padding:1px 8px">{_cell(cell)}</{tag}>'
            for side, cell in zip(sides, row, strict=False)
        )
        for tag, row in rows
        if row
    )
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    if isinstance(cell, Bar):
        colour = "#009e73" if cell.style == "good" else "#0072b2"
        return f'<div style="width:{cell.share * 16:.2f}em;height:1em;background:{colour}"></div>'
    return f'<span style="{_STYLES[cell.style]}">{escape(cell.text)}</span>'
