"""Reads what follows a die: `kh3`, `ro<=2`, `!`, `min2`, `cs>=7`."""

import re
from typing import Any, cast

from rollwright.dice.dialects import CRITICALS
from rollwright.dice.limits import LARGEST_NUMBER, number_too_large
from rollwright.dice.tree import Condition, Explosion, Pool, Relation, Reroll, Selection
from rollwright.errors import NotationError, RollwrightError, quoted

_LETTERS = "k[hl]|[dp][hl]|r[ors]|e(?![a-z])|min?|max?|cs|su"
MODIFIER_NAMES = rf"(?ai:!!?|(?:{_LETTERS})(?:(?![a-z])|(?=(?:{_LETTERS})+(?![a-z]))))"
"""A pattern that matches wherever a modifier starts, but not at a word such as "physical"."""

_MODIFIER = re.compile(
    rf"\s*({MODIFIER_NAMES})(?:\s*([<>]=?|[=≤≥])\s*([-−]?[0-9]+)?|([0-9]+))?"
    rf"(?=(\s*{MODIFIER_NAMES})?)"
)
_SPELLINGS = {"ph": "dh", "pl": "dl", "mi": "min", "ma": "max", "≤": "<=", "≥": ">="}

# Which field of a Pool each modifier fills, and the stage at which it applies. A floor or cap
# gives the same total before and after keeping, so those share a stage.
_FIELDS = {
    "su": ("shares_units", 0),
    **dict.fromkeys(("ro", "rr", "rs"), ("reroll", 0)),
    **dict.fromkeys(("!", "!!", "e"), ("explosion", 1)),
    "min": ("floor", 2),
    "max": ("cap", 2),
    **dict.fromkeys(("kh", "kl", "dh", "dl"), ("selections", 2)),
    "cs": ("counted", 3),
}


def read_modifiers(text: str, position: int, bare: Pool) -> tuple[Pool, int]:
    """The pool with the modifiers that start at `position`, and the position after them."""
    fields: dict[str, Any] = {}
    stage = 0
    while found := _MODIFIER.match(text, position):
        spelling, comparison, compared, plain, more = found.groups()
        name = spelling.lower()
        name = _SPELLINGS.get(name, name)
        field, its_stage = _FIELDS[name]
        try:
            if its_stage < stage:
                raise NotationError(
                    f"{quoted(spelling)} comes too late. Dice take rerolls first, then "
                    "explosions, then min, max, keep and drop, then cs. If that is the roll you "
                    "mean, write them in that order. No other order can be rolled here."
                )
            _add(fields, field, _value(name, comparison, compared or plain, bare))
        except RollwrightError as error:
            raise error.pointing_at(text, found.start(1)) from None
        stage, position = its_stage, found.end()
        if more is None:
            break
    return Pool(bare.count, bare.sides, bare.lowest, **fields), position


def _add(fields: dict[str, Any], field: str, value: object) -> None:
    if field == "selections":
        fields[field] = (*fields.get(field, ()), value)
        return
    if field in fields:
        raise NotationError(
            "These dice already have a modifier of this kind. One range can stand for several "
            "faces, as ro<=2 does for 1 and 2. Other sets of faces cannot be rolled here."
            + (f" {CRITICALS}" if field == "counted" else "")
        )
    fields[field] = value
    if "floor" in fields and "cap" in fields and fields["floor"] > fields["cap"]:
        raise NotationError("The min is above the max. Swap them, as in d6min2max5.")


def _value(name: str, comparison: str | None, digits: str | None, bare: Pool) -> object:
    number = None if digits is None else int(digits.replace("−", "-"))
    if number is not None and abs(number) > LARGEST_NUMBER:
        raise number_too_large()
    if name == "su":
        if comparison or digits:
            raise NotationError("su takes no number. Write it as in 2d100sukl1.")
        return True
    if name in ("kh", "kl", "dh", "dl", "min", "max"):
        if comparison or (number is None and name[0] == "m"):
            raise NotationError(f"{name} takes a plain number, as in {name}2.")
        if name[0] == "m":
            return number
        return Selection(name, 1 if number is None else number)  # type: ignore[arg-type]
    if number is None:
        if comparison:
            raise NotationError(
                f"{comparison} needs a number after it. The comparisons are =, <, <=, > and >=."
            )
        if name[0] != "!":
            raise _no_face(name, bare)
        return Explosion(None, compounds=name == "!!")
    symbol = comparison or "="
    condition = Condition(cast(Relation, _SPELLINGS.get(symbol, symbol)), number)
    if name == "cs":
        return condition
    if name[0] == "r":
        return Reroll(condition, once=name != "rr", single=name == "rs")
    return Explosion(condition, compounds=name == "!!")


def _no_face(name: str, bare: Pool) -> NotationError:
    """The example is the face that other rollers assume."""
    if name == "cs":
        return NotationError(f"cs needs a face to count, as in cs>=5. {CRITICALS}")
    face = bare.lowest if name[0] == "r" else bare.lowest + bare.sides - 1
    example = f"{name}{'=' if face < 0 else ''}{face}"
    return NotationError(f"{name} needs a face to match, as in {example}.")
