"""Reads numbers as people type them."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from rollwright.dice.parser import MINUS_SIGNS
from rollwright.errors import FacesError, LimitError, NotAllowedError, quoted

_THOUSANDS = "[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}"
_WHOLE = re.compile(rf"\s*(?:([{MINUS_SIGNS}])|\+)?\s*([0-9]{{1,20}}|{_THOUSANDS})\s*")
_AMOUNT = re.compile(
    r"([.,]?[0-9]+(?:[.,][0-9]+|[\s'][0-9]{3}(?![0-9]))*)\s*([a-z]*)"
    # A comma after a unit parts two amounts. It is never the next one's decimal mark.
    r"(?:(?<=[a-z])(?:\.(?![0-9]))?\s*(?:[,;+]\s*(?=\S))?(?:and\s+)?)?"
)
# Only 1.000, and a round number with a comma such as 1,500, can hardly be meant as decimals.
_UNSURE = re.compile(r"([1-9][0-9]{0,2})(?:\.(?!000)|,(?![0-9]{2}0))([0-9]{3})")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[.,\s'])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?P<part>(?!(?P=mark))[.,][0-9]+)?"
)
_RANGE = re.compile(r"\s*([-+]?[0-9]{1,9})\s*(?:-|–|\.\.|to)\s*([-+]?[0-9]{1,9})\s*")
_LONGEST = 40
_LONGEST_RANGE = 1_000
_MOST_PARTS = 100


def whole_number(text: str) -> int | None:
    """The number in `3`, `+3`, `−3` or `1,000`, or None if the text is anything else."""
    found = _WHOLE.fullmatch(text)
    if found is None:
        return None
    return int(found[2].replace(",", "")) * (-1 if found[1] else 1)


def spelled_out(text: str) -> Iterator[int | str]:
    """Each number in `1,5,9` or `1-20`. A word is passed on as it is."""
    if text.count(",") >= _MOST_PARTS:
        raise LimitError(f"A list has at most {_MOST_PARTS} parts. Use ranges, such as 1-20.")
    for part in text.split(","):
        if found := _RANGE.fullmatch(part):
            low, high = sorted(map(int, found.groups()))
            if high - low >= _LONGEST_RANGE:
                raise LimitError(f"A range has at most {_LONGEST_RANGE:,} numbers. Narrow it.")
            yield from range(low, high + 1)
        else:
            number = whole_number(part)
            yield part if number is None else number


def numbers_in(text: str, what: str) -> list[int]:
    """`what` is the field that they are for, such as "level"."""
    parts = [*spelled_out(text)]
    if len(numbers := [part for part in parts if isinstance(part, int)]) < len(parts):
        problem = f"{what.capitalize()}s are whole numbers. Give them as 5, 1,5,9 or 1-20."
        raise NotAllowedError(problem).about(what)
    return numbers


def typed_faces(text: str) -> list[int]:
    """Dice rolled by hand, with commas, semicolons or spaces between."""
    faces = []
    for word in re.findall(r"[^,;\s]+", text):
        face = whole_number(word)
        if face is None:
            raise FacesError(f"{quoted(word)} is not a face. Give numbers, as in 11,7.")
        faces.append(face)
    return faces


def measured(text: str, units: Mapping[str, int], coarse_above: int) -> Fraction | None:
    """The sum of amounts such as `1gp 5sp`, or None if the text is anything else.

    `units` has each unit's size. The unit "" lets a lone number stand without one. In a unit
    larger than `coarse_above`, three decimals are as likely as a group of thousands.
    """
    total = Fraction(0)
    position = 0
    text = text.strip().lower()
    while found := _AMOUNT.match(text, position):
        number, unit = _decimal(found[1]), found[2]
        if number is None or unit not in units or (not unit and found.span() != (0, len(text))):
            return None
        if position and text[position - 1].isalpha() and not text[position].isdigit():
            return None  # as in 1gp.5sp
        if units[unit] > coarse_above and (unsure := _UNSURE.fullmatch(found[1])):
            whole, rest = unsure.groups()
            raise NotAllowedError(
                f"{quoted(found[1] + unit)} can be read in two ways. Write {whole}{rest}{unit} "
                f"for the large amount, or {whole}.{rest}0{unit} for the small one."
            )
        total += number * units[unit]
        position = found.end()
    return total if text and position == len(text) else None


def as_first_read(text: str) -> str:
    """Amounts that `measured` finds doubtful, spelt as it once took them."""
    spaced = re.sub(r"(?<=[a-zA-Z])\.(?=[0-9])", " 0.", text)
    return re.sub(rf"(?<![0-9.,]){_UNSURE.pattern}(?![0-9.,])", r"\1\2", spaced)


def _decimal(text: str) -> Fraction | None:
    """A comma or a point groups thousands if it is followed by just three digits."""
    if grouped := _GROUPED.fullmatch(text):
        text = re.sub("[^0-9]", "", grouped["whole"]) + (grouped["part"] or "")
    plain = len(text) < _LONGEST and re.fullmatch(r"[0-9]*[.,]?[0-9]+", text)
    return Fraction(text.replace(",", ".")) if plain else None
