"""Reads what follows a die: `kh3`, `ro<=2`, `!`, `min2`, `cs>=7`."""

import re
from typing import Any, cast

from rollwright.dice.limits import LARGEST_NUMBER, number_too_large
from rollwright.dice.tree import Comparison, Condition, Explosion, Pool, Reroll, Selection
from rollwright.errors import NotationError, RollwrightError, quoted

MODIFIER_NAMES = r"(?ai:k[hl]|[dp][hl]|r[or]|!!?|e(?![a-z])|min?|max?|cs)"
"""A pattern that matches wherever a modifier starts."""

_MODIFIER = re.compile(
    rf"\s*({MODIFIER_NAMES})(?:\s*([<>]=?|[=≤≥])\s*([-−]?[0-9]+)?|([0-9]+))?"
    rf"(?=(\s*{MODIFIER_NAMES})?)"
)
_SPELLINGS = {"ph": "dh", "pl": "dl", "mi": "min", "ma": "max", "≤": "<=", "≥": ">="}

# Which field of a Pool each modifier fills, and the stage at which it applies. A floor or cap
# gives the same total before and after keeping, so those share a stage.
_FIELDS = {
    **dict.fromkeys(("ro", "rr"), ("reroll", 0)),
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
                    f"{quoted(spelling)} comes too late. Write rerolls first, then explosions, "
                    "then min, max, keep and drop, then cs, as in 4d6ro1!!kh3."
                )
            _add(fields, field, _value(name, comparison, compared or plain))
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
            "These dice already have a modifier of this kind. Use one, with a range "
            "if you need it, as in ro<=2."
        )
    fields[field] = value
    if "floor" in fields and "cap" in fields and fields["floor"] > fields["cap"]:
        raise NotationError("The min is above the max. Swap them, as in d6min2max5.")


def _value(name: str, comparison: str | None, digits: str | None) -> object:
    number = None if digits is None else int(digits.replace("−", "-"))
    if number is not None and abs(number) > LARGEST_NUMBER:
        raise number_too_large()
    if name in ("kh", "kl", "dh", "dl", "min", "max"):
        if comparison or (number is None and name[0] == "m"):
            raise NotationError(f"{name} takes a plain number, as in {name}2.")
        if name[0] == "m":
            return number
        return Selection(name, 1 if number is None else number)  # type: ignore[arg-type]
    if number is None:
        if comparison or name[0] != "!":
            raise NotationError(f"{name} needs a face to match, as in {name}6 or {name}<=2.")
        return Explosion(None, compounds=name == "!!")
    symbol = comparison or "="
    condition = Condition(cast(Comparison, _SPELLINGS.get(symbol, symbol)), number)
    if name == "cs":
        return condition
    if name[0] == "r":
        return Reroll(condition, once=name == "ro")
    return Explosion(condition, compounds=name == "!!")
