"""Prints results."""

import os
import shutil
import sys
from typing import Any

import click

from rollwright.present.report import Json, Report, Style
from rollwright.present.text import Screen, as_text
from rollwright.present.views import Result, report_of, to_json

_STYLES: dict[Style, dict[str, Any]] = {
    "strong": {"bold": True},
    "faint": {"dim": True},
    "good": {"fg": "green", "bold": True},
    "bad": {"fg": "red", "bold": True},
    "notice": {"fg": "yellow"},
}
_WIDEST = 110


def show(result: Result, as_json: bool) -> None:
    if as_json:
        print_json(to_json(result))
    else:
        print_report(report_of(result))


def print_json(data: Json) -> None:
    import json  # most runs never need it

    click.echo(json.dumps(data))


def print_report(report: Report) -> None:
    coloured = sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
    screen = Screen(
        width=min(shutil.get_terminal_size().columns, _WIDEST),
        paint=_paint if coloured else None,
        unicode=sys.stdout.encoding.lower().startswith("utf"),
    )
    click.echo(as_text(report, screen))


def _paint(text: str, style: Style) -> str:
    return click.style(text, **_STYLES[style])
