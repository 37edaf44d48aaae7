"""How rolls rank against one another: by their outcomes, and then by their totals."""

from collections import defaultdict
from typing import TypeAlias

from rollwright.rules.judging.falls import Falls
from rollwright.rules.judging.target import Target, unjudged

Standing: TypeAlias = tuple[int, int]
"""The greater is the better."""


def standing_of(place: int, total: int, rolls_under: bool) -> Standing:
    return -place, -total if rolls_under else total


def standings(falls: Falls, target: Target | None, rolls_under: bool) -> dict[Standing, int]:
    """The ways to reach each. With no target, a roll has no outcome."""
    ways: defaultdict[Standing, int] = defaultdict(int)
    for cases in falls.cases(target.scale.reads if target else frozenset())[0]:
        totals = cases.values["total"]
        places = target.scale.places(target.values(cases.values)) if target else [0] * len(totals)
        if target and len(target.scale.degrees) in places:
            raise unjudged()
        for place, total, its_ways in zip(places, totals, cases.ways, strict=True):
            ways[standing_of(place, total, rolls_under)] += its_ways * cases.times
    return ways
