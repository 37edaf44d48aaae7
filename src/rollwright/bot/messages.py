"""Draws a report as Discord's messages. Names stay text, and what is too long loses its middle."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollwright.present.formats.markdown import literal
from rollwright.present.formats.text import Screen, as_text
from rollwright.present.report import Line, Report, Styled, Table, text_of
from rollwright.remedies import Audience

MOST_LETTERS = 2_000
MOST_MESSAGES = 5
MOST_BUTTONS = 25

_LONGEST_LINE = 1_900
_LONGEST_LABEL = 80
_TABLE_WIDTH = 72
_KEPT_PIECES = 10
_KEPT_LETTERS = 80
"""At each end of a line, and of a piece. A total is always that near the end."""
_FENCE = "```"
_MARKS = {"strong": "**", "good": "**", "bad": "**", "notice": "*", "dropped": "~~"}
_GAP = " … "


class Button(Struct, frozen=True):
    label: str
    code: str
    """What a press sends back. It says all that is needed, so it outlives a restart."""
    is_main: bool = False


class Message(Struct, frozen=True):
    text: str
    buttons: tuple[Button, ...] = ()


def length(text: str) -> int:
    """A letter outside the first 65,536 can count as two."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, longest: int) -> str:
    """For a label, where markdown means nothing."""
    while length(text) > longest:
        text = f"{text[: min(longest, len(text) - 1) - 1]}…"
    return text


def button(label: str, code: str, *, is_main: bool = False) -> Button:
    return Button(cut(label, _LONGEST_LABEL), code, is_main)


def drawn(report: Report, audience: Audience) -> list[str]:
    """Blocks of markdown, each of which fits in a message."""
    blocks: list[str] = []
    for each in report:
        blocks += (
            _fenced(each, audience) if isinstance(each, Table) else [line_text(each, audience)]
        )
    return blocks


def line_text(line: Line, audience: Audience) -> str:
    pieces = [e if isinstance(e, Styled) else text_of(e, audience) for e in line]
    if len(pieces) > 2 * _KEPT_PIECES and length(_joined(pieces)) > _LONGEST_LINE:
        pieces = [*pieces[:_KEPT_PIECES], _GAP, *pieces[-_KEPT_PIECES:]]
    while length(text := _joined(pieces)) > _LONGEST_LINE:
        at = max(range(len(pieces)), key=lambda place: len(text_of(pieces[place])))
        longest, whole = pieces[at], text_of(pieces[at])
        third = len(whole) // 3
        tail = max(third, min(_KEPT_LETTERS, len(whole) // 2))
        shorter = f"{whole[: third // 2]}{_GAP}{whole[-tail:]}"
        pieces[at] = replace(longest, text=shorter) if isinstance(longest, Styled) else shorter
    return text.strip()


def _joined(pieces: Iterable[str | Styled]) -> str:
    return "".join(map(_marked, pieces))


def _marked(piece: str | Styled) -> str:
    if isinstance(piece, str):
        return literal(piece)
    text = piece.text.strip("~") if piece.style == "dropped" else piece.text
    core, mark = text.strip(), _MARKS.get(piece.style, "")
    return text.replace(core, f"{mark}{literal(core)}{mark}", 1) if core else text


def _fenced(table: Table, audience: Audience) -> list[str]:
    """A table of one column is only a paragraph."""
    if table.alignment == "l" and not table.header:
        cells = (row[0] for row in table.rows)
        return [line_text((each,), audience) for each in cells if isinstance(each, str | Styled)]
    text = as_text([table], Screen(_TABLE_WIDTH, audience=audience))
    lines = text.replace("`", "'").splitlines()  # no backslash works inside a fence
    room = MOST_LETTERS - 2 * len(f"{_FENCE}\n")
    return [f"{_FENCE}\n{each}\n{_FENCE}" for each in _packed(lines, room)]


def _packed(blocks: Iterable[str], room: int) -> Iterator[str]:
    text = ""
    for block in blocks:
        if text and length(text) + 1 + length(block) > room:
            yield text
            text = ""
        text = f"{text}\n{block}" if text else block
    if text:
        yield text


def messages_of(blocks: Sequence[str], buttons: Sequence[Button] = ()) -> list[Message]:
    """A verdict comes first or last, so a report that is too long loses its middle."""
    texts = [*_packed(blocks, MOST_LETTERS)] or ["Done."]
    if len(texts) > MOST_MESSAGES:
        gap = "… Some lines are left out here. The web table has them all."
        texts = [*texts[: MOST_MESSAGES - 2], gap, texts[-1]]
    return [*map(Message, texts[:-1]), Message(texts[-1], tuple(buttons[:MOST_BUTTONS]))]


def within_one(blocks: Sequence[str]) -> str:
    """The first of them, as many as one message holds."""
    first, *more = _packed(blocks, MOST_LETTERS - len(_GAP) - 1)
    return f"{first}\n{_GAP.strip()}" if more else first
