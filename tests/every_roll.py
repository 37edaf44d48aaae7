"""Drives a real roll through every sequence of faces, as dice rolled by hand."""

import re
from collections import Counter
from fractions import Fraction

from rollwright import FacesError


def every_roll(roll, longest=None):
    """The chance of each result of `roll(faces)`. Sequences past `longest` are left out."""
    chances = Counter()
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            chances[roll(faces)] += chance
        except FacesError as error:
            size = re.search(r"more for \d+d(\w+)", str(error))[1]
            options = range(-1, 2) if size == "F" else range(1, int(size) + 1)
            if len(faces) != longest:
                pending += [((*faces, face), chance / len(options)) for face in options]
    return chances


def exact_chances(distribution):
    return {total: Fraction(ways, distribution.all_ways) for total, ways in distribution.ways()}
