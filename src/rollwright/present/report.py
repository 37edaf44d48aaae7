"""What a result says, free of any markup. Each interface draws these blocks its own way."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from rollwright.remedies import PROGRAMMER, Audience, Remedy

Style: TypeAlias = Literal["strong", "faint", "good", "bad", "notice", "dropped"]


class Styled(Struct, frozen=True):
    text: str
    style: Style


class Bar(Struct, frozen=True):
    """One bar of a chart."""

    share: float
    """How much of its column it fills, from 0 to 1."""
    style: Style | None = None


Piece: TypeAlias = str | Styled | Remedy
Line: TypeAlias = tuple[Piece, ...]
Cell: TypeAlias = Piece | Line | Bar


class Table(Struct, frozen=True):
    alignment: str
    """One letter for each column: l for left, r for right, b for bars."""
    header: Sequence[str]
    """Empty for a table without one."""
    rows: Sequence[Sequence[Cell]]


Report: TypeAlias = list[Line | Table]


BLANK: Line = ()


def strong(text: str) -> Styled:
    return Styled(text, "strong")


def faint(text: str) -> Styled:
    return Styled(text, "faint")


def text_of(piece: Piece, audience: Audience = PROGRAMMER) -> str:
    if isinstance(piece, Remedy):
        return "".join(audience.advice([piece]))
    return piece if isinstance(piece, str) else piece.text


def plain(line: Line) -> str:
    return "".join([piece if isinstance(piece, str) else text_of(piece) for piece in line])


def note(text: str) -> Line:
    return (Styled("Note: ", "notice"), text)


def section(title: str, table: Table) -> Report:
    """A titled table, or nothing if it has no rows."""
    return [BLANK, (strong(title),), table] if table.rows else []
