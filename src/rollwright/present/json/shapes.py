"""Fills a JSON struct from a result."""

from fractions import Fraction
from functools import cache
from typing import TypeAlias, TypeVar

from msgspec import UNSET, Struct, convert
from msgspec.structs import fields

from rollwright.dice.distribution import fraction_text

Shape = TypeVar("Shape", bound=Struct)
Amount: TypeAlias = int | float
"""A whole amount is written with no decimal point."""


def shaped(shape: type[Shape], source: object, /, **given: object) -> Shape:
    """Each field that is not given is the source's attribute of that name, at any depth.

    A field whose default is UNSET is left out unless it is given.
    """
    taken = {name: getattr(source, name) for name in _always(shape) if name not in given}
    return convert(taken | given, shape, from_attributes=True)


def exact(name: str, value: Fraction) -> dict[str, object]:
    """A figure as a float, and as a reduced fraction."""
    return {name: float(value), f"{name}_exact": fraction_text(value)}


@cache
def _always(shape: type[Struct]) -> list[str]:
    return [field.name for field in fields(shape) if field.default is not UNSET]
