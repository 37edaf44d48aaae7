"""Reads one cell of a roster, as people type it."""

import re
from collections.abc import Container, Iterator
from unicodedata import normalize

from rollwright.errors import NotAllowedError, quoted
from rollwright.values.names import key
from rollwright.values.numbers import whole_number

LONGEST_ITEM = 200

_NOTHING = re.compile(r"none|n/?a|null|nil|nan|[-–—?.]*", re.IGNORECASE)
_SEPARATORS = re.compile(r"[|,;\n\r•]")
_WEAKER_SEPARATORS = re.compile(r"/|&|\s\+\s|\band\b")
_ASIDE = re.compile(r"\([^()0-9]*\)")
_DOUBLED = re.compile(r"(.+?)\s*(?:\(?[x×*]\s?2\)?|[(\[](?:e|exp|expert|expertise)[)\]])", re.I)
_LEVEL = r"(?:level|lvl|lv)\.?"
_NUMBER_LAST = re.compile(rf"(.*?[^\s(:-])[\s(:-]*(?:\b{_LEVEL}\s*)?([0-9]+)\)?", re.IGNORECASE)
_NUMBER_FIRST = re.compile(
    rf"(?:{_LEVEL}\s*)?([0-9]+)(?:st|nd|rd|th)?[\s-]+(?:{_LEVEL}\s+)?(\D+)", re.IGNORECASE
)
_NUMBER = re.compile(rf"(?:{_LEVEL}\s*)?(.+?)(?:[.,]0+|st|nd|rd|th)?(?:\s*\(.{{1,4}}\))?", re.I)
_ARMS = re.compile(
    r"((all|and|or|hand|long|short|great|war|battle|simple|martial|melee|ranged|light|medium|heavy|"
    r"weapon|armou?r|shield|firearm|club|dagger|dart|flail|glaive|halberd|javelin|lance|mace|maul|"
    r"morningstar|net|pike|rapier|scimitar|sickle|sling|spear|trident|whip|blowgun|quarterstaff|"
    r"pick|sword|crossbow|bow|axe|hammer)s?[ ()]*)+",
    re.IGNORECASE,
)
_BETWEEN_CLASSES = re.compile(r"(?<=[0-9])[\s+]+(?=[^\W0-9][^0-9]*[0-9])")
_YES = ("x", "y", "yes", "true", "p", "prof", "proficient", "trained", "✓", "✔", "●")
_TWICE = ("xx", "x2", "e", "exp", "expert", "expertise")
_NO = ("n", "no", "false", "untrained", "○")


def is_empty(cell: str) -> bool:
    return _NOTHING.fullmatch(cell) is not None


def items_in(cell: str, whole: Container[str] = ()) -> Iterator[str]:
    """A list's members. Those whose keys are in `whole` can have a slash or an "and" in them."""
    for part in _SEPARATORS.split(cell):
        for item in [part] if key(part) in whole else _WEAKER_SEPARATORS.split(part):
            if not is_empty(item := " ".join(item.split()).rstrip(".")):
                yield item


def doubled(item: str) -> tuple[str, bool]:
    """A skill's name, and whether it is marked for Expertise, as in `StealthX2`."""
    found = _DOUBLED.fullmatch(item)
    return (found[1], True) if found else (item, False)


def is_for_fighting(item: str) -> bool:
    """Weapons and armour are listed among skills, and bear on no check."""
    return _ARMS.fullmatch(item) is not None


def classes_in(cell: str, whole: Container[str] = ()) -> list[tuple[str, int | None]]:
    """Each with its level, if that is given."""
    items = (each for item in items_in(cell, whole) for each in _BETWEEN_CLASSES.split(item))
    found = [*map(counted_item, items)]
    if any(letter.isdigit() for name, _ in found for letter in name):
        raise NotAllowedError(f'{quoted(cell)} is unclear. Write it as in "Fighter 3 / Rogue 2".')
    return found


def counted_item(item: str) -> tuple[str, int | None]:
    """`Rogue 9`, `Level 9 Rogue` or `Rogue (Thief)`, as a name and perhaps a number."""
    plain = _ASIDE.sub(" ", item[:LONGEST_ITEM]).strip()
    if found := _NUMBER_FIRST.fullmatch(plain):
        return found[2], number_in(found[1])
    if found := _NUMBER_LAST.fullmatch(plain):
        return found[1], number_in(found[2])
    return plain or item, None


def number_in(cell: str) -> int:
    """Also as in `5th`, `16.0` and `16 (+3)`."""
    found = _NUMBER.fullmatch(normalize("NFKC", cell))
    if found is None or (number := whole_number(found[1])) is None:
        raise NotAllowedError(f"{quoted(cell)} is not a whole number. Write one, such as 12.")
    return number


def mark_in(cell: str) -> int | None:
    """The multiple of the proficiency bonus that a tick under a skill stands for."""
    marks = {**dict.fromkeys(_NO, 0), **dict.fromkeys(_YES, 1), **dict.fromkeys(_TWICE, 2)}
    return marks.get(key(cell).rstrip("."))
