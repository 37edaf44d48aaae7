"""Prints results."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from io import TextIOWrapper
from itertools import islice
from typing import Any, TextIO

import click
from msgspec import to_builtins

from rollwright.cli.controls import TERMINAL
from rollwright.cli.progress import progress
from rollwright.present.formats.text import Screen, as_text
from rollwright.present.report import Line, Report, Style, Table
from rollwright.present.views import report_of, to_json_in_parts
from rollwright.values.escaping import harmless

_STYLES: dict[Style, dict[str, Any]] = {
    "strong": {"bold": True},
    "faint": {"dim": True},
    "dropped": {"dim": True},
    "good": {"fg": "green", "bold": True},
    "bad": {"fg": "red", "bold": True},
    "notice": {"fg": "yellow"},
}
_WIDEST = 110
_BATCH = 500


def show(result: object, as_json: bool) -> None:
    if as_json:
        print_json_object(to_json_in_parts(result))
    else:
        print_report(report_of(result))


def announce(said: str | Report, data: object, as_json: bool) -> None:
    """For what only a command says, and so has no wording or JSON of its own."""
    if as_json:
        print_json(data)
    else:
        print_report([(said,)] if isinstance(said, str) else said)


def remark(text: str) -> None:
    """For a command that did less than it may seem to. It is kept out of a program's input."""
    progress.hide()
    click.echo(f"Note: {harmless(text)}", err=True)


def standard_output() -> TextIO:
    """For the contents of a file, which are UTF-8 whatever the console's encoding."""
    _make_way()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return sys.stdout


def print_json(data: object, indent: int | None = None) -> None:
    import json  # most runs never need it

    _echo(json.dumps(data, indent=indent, default=to_builtins))


def print_json_object(members: Mapping[str, object]) -> None:
    """A member that is an iterator is printed as a list, and is never held all at once."""
    import json

    text = "{"
    for place, (name, value) in enumerate(members.items()):
        text += f"{', ' * bool(place)}{json.dumps(name)}: "
        if not isinstance(value, Iterator):
            text += json.dumps(value, default=to_builtins)
            continue
        _echo(f"{text}[", end="")
        text = ""
        while batch := [*map(to_builtins, islice(value, _BATCH))]:
            _echo(text + json.dumps(batch)[1:-1], end="")
            text = ", "
        text = "]"
    _echo(text + "}")


def print_report(report: Report) -> None:
    _echo(as_text(report, _screen()))


def print_lines(lines: Iterable[Line]) -> None:
    """For more lines than should be held at once."""
    screen, remaining = _screen(), iter(lines)
    while batch := list[Line | Table](islice(remaining, _BATCH)):
        _echo(as_text(batch, screen))


def _echo(text: str, end: str = "\n") -> None:
    _make_way()
    click.echo(text + end, nl=False)


def _make_way() -> None:
    """Progress can go on showing only while the output goes to a file."""
    if sys.stdout.isatty() or not sys.stdout.seekable():
        progress.hide()


def _screen() -> Screen:
    coloured = sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
    return Screen(
        width=min(shutil.get_terminal_size().columns, _WIDEST),
        paint=_paint if coloured else None,
        unicode=sys.stdout.encoding.lower().startswith("utf"),
        audience=TERMINAL,
    )


def _paint(text: str, style: Style) -> str:
    return click.style(text, **_STYLES[style])
