"""Reads numbers as people type them."""

import re

from rollwright.dice.parser import MINUS_SIGNS

_WHOLE = re.compile(rf"\s*(?:([{MINUS_SIGNS}])|\+)?\s*([0-9]{{1,20}})\s*")


def whole_number(text: str) -> int | None:
    """The number in `3`, `+3` or `−3`, or None if the text is anything else."""
    found = _WHOLE.fullmatch(text)
    if found is None:
        return None
    return -int(found[2]) if found[1] else int(found[2])
