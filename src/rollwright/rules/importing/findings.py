"""What reading a file gives: each character in it, or the reason that there is none."""

from pathlib import Path

from msgspec import Struct

from rollwright.rules.importing.description import Description


class Found(Struct, frozen=True):
    """A character from another tool, or from a row."""

    source: str
    description: Description
    row: int | None = None


class FoundSheet(Struct, frozen=True):
    """One of our own sheets."""

    source: str
    text: str
    folder: Path | None
    """Where its house rules are. An upload has none."""


class Refused(Struct, frozen=True):
    """A file, or a row of one, that gave no character."""

    source: str
    """The file."""
    problems: tuple[str, ...]
    """Each names its row and column, if it has them."""
    row: int | None = None


Finding = Found | FoundSheet | Refused
