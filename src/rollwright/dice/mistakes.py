"""Says what is wrong where the parser stopped, and what to type instead."""

import re

from rollwright.errors import NotationError, RollwrightError, quoted

_DIALECTS = "means different things in different dice rollers"

# Tried in order on the text that follows a die. {0} is the whole match, {1} its number.
_AFTER_DICE = (
    (r"k([0-9]*)(?![a-z])", f"{{0}} {_DIALECTS}. Use kh{{1}} to keep the highest, or kl{{1}}."),
    (r"[dp]([0-9]*)(?![a-z])", f"{{0}} {_DIALECTS}. Use dl{{1}} to drop the lowest, or dh{{1}}."),
    (
        r"r((?:[<>]?=?[0-9]+)?)(?![a-z])",
        f"{{0}} {_DIALECTS}. Use ro{{1}} to reroll once, or rr{{1}} to keep rerolling.",
    ),
    (r"x()[0-9]*(?![a-z])", f"{{0}} {_DIALECTS}. Use ! to explode, or * to multiply."),
    (
        r"\s*([<>=]=?\s*[0-9]+)",
        f"{{0}} {_DIALECTS}. Use cs{{1}} to count the dice that match, or a DC to test the total.",
    ),
)
_AFTER_TERM = (
    (r"\)", "This ) closes nothing. Remove it, or add a ( before it."),
    (r"\[\s*\]", "This label is empty. Put a word in it, as in [fire]."),
    (r"\[[^\]]*$", "This label is never closed. End it with ]."),
    (r"\[", "A term takes one label, with no brackets inside it, as in 2d6[fire]."),
    (r"[.,][0-9]", "Only whole numbers work, with no separators. For a half, write /2."),
    (
        r"d\s*[0-9%f(]",
        "A count must touch its die and be a number or (@name), as in 2d6. To add a die, use +.",
    ),
    (r"[<>=]", "A comparison is not part of a roll. To test the total, give a DC."),
    (r"d(?![a-z])", "A die needs its size, as in d6, d%, dF or d(@size)."),
    (r"[0-9(@]", "Two terms need an operator between them: +, -, * or /."),
)
_INSTEAD_OF_TERM = (
    (r"d(?![a-z])", "A die needs its size, as in d6, d%, dF or d(@size)."),
    (r"m(?:in|ax)\b", "min and max take their terms in brackets, as in max(d20, 2d10)."),
    (r"@", "A variable needs its name, as in @level."),
)
_TERM = "dice or a number, such as 2d6 or 3"


def missing_term(text: str, position: int) -> RollwrightError:
    """The error for a place where a term should start."""
    position = _past_spaces(text, position)
    rest = text[position:]
    if not rest or rest[0] == "#":
        opening = "The expression stops too soon" if text[:position].strip() else "Nothing to roll"
        message = f"{opening}. Add {_TERM}."
    else:
        message = _first_hint(_INSTEAD_OF_TERM, rest) or f"Expected {_TERM}, not {_word(rest)}."
    return NotationError(message).pointing_at(text, position)


def leftover(text: str, position: int, *, after_dice: bool, in_brackets: bool) -> RollwrightError:
    """The error for text that follows a finished term."""
    message = _first_hint(_AFTER_DICE, text[position:]) if after_dice else None
    position = _past_spaces(text, position)
    rest = text[position:]
    if in_brackets and (not rest or rest[0] == "#"):
        message = "A bracket is never closed. Add a ) here."
    message = (
        message
        or _first_hint(_AFTER_TERM, rest)
        or f"{_word(rest)} is not dice notation. Remove it, or write it as a [label] or after a #."
    )
    return NotationError(message).pointing_at(text, position)


def _first_hint(hints: tuple[tuple[str, str], ...], rest: str) -> str | None:
    for pattern, message in hints:
        if found := re.match(pattern, rest, re.IGNORECASE):
            return message.format(quoted(found[0]), *found.groups())
    return None


def _past_spaces(text: str, position: int) -> int:
    return len(text) - len(text[position:].lstrip())


def _word(rest: str) -> str:
    return quoted(rest.split()[0])
