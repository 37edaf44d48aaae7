"""Says what is wrong where the parser stopped, and what to type instead."""

import re

from rollwright.dice.hints import AFTER_DICE, AFTER_TERM, INSTEAD_OF_TERM, Hints
from rollwright.errors import NotationError, RollwrightError, quoted
from rollwright.remedies import Remedy

_TERM = "dice or a number, such as 2d6 or 3"


def missing_term(text: str, position: int) -> RollwrightError:
    """The error for a place where a term should start."""
    position = _past_spaces(text, position)
    rest = text[position:]
    if not rest or rest[0] == "#":
        opening = "The expression stops too soon" if text[:position].strip() else "Nothing to roll"
        error = NotationError(f"{opening}. Add {_TERM}.")
    else:
        hint = _first_hint(INSTEAD_OF_TERM, text, position)
        error = hint or NotationError(f"Expected {_TERM}, not {_word(rest)}.")
    return error.pointing_at(text, position)


def leftover(text: str, position: int, *, after_dice: bool, closing: str) -> RollwrightError:
    """The error for text that follows a finished term, where `closing` or the end should be."""
    error = _first_hint(AFTER_DICE, text, position) if after_dice else None
    position = _past_spaces(text, position)
    rest = text[position:]
    if closing and (not rest or rest[0] == "#"):
        error = NotationError(f"A bracket is never closed. Add a {closing} here.")
    error = error or _first_hint(AFTER_TERM, text, position)
    error = error or NotationError(
        f"{_word(rest)} is not dice notation. If it is only a note, put it after a #."
    )
    return error.pointing_at(text, position)


def _first_hint(hints: Hints, text: str, position: int) -> NotationError | None:
    for pattern, hint, *advice in hints:
        if found := re.compile(pattern, re.IGNORECASE).match(text, position):
            message = hint if isinstance(hint, str) else hint(found)
            remedies = (Remedy(found.expand(each.text), each.gm) for each in advice)
            cause = message.format(quoted(found[0].strip()), *found.groups())
            return NotationError(cause, *remedies)
    return None


def _past_spaces(text: str, position: int) -> int:
    return len(text) - len(text[position:].lstrip())


def _word(rest: str) -> str:
    return quoted(rest.split()[0])
