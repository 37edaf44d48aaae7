"""Keeps a user's text as text, in a terminal and in a spreadsheet."""

import re

# Control characters, and those that reorder a line or cannot be encoded.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_STARTS = ("=", "+", "-", "@")


def harmless(text: str) -> str:
    """The text with anything that a terminal would obey spelled out instead."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if not isinstance(value, str):
        return value
    return f"'{harmless(value)}" if value.lstrip().startswith(_FORMULA_STARTS) else harmless(value)
