"""How rolls rank against one another: by their outcomes, and then by their totals."""

from collections import defaultdict
from typing import TypeAlias

from rollwright.rules.judging.falls import Falls
from rollwright.rules.judging.scale import Scale
from rollwright.rules.judging.target import Target, unjudged

Standing: TypeAlias = tuple[int, int]
"""The greater is the better."""


def standing_of(place: int, total: int, rolls_under: bool, mark: int | None) -> Standing:
    """A total that should be low counts by how far it is under any `mark`."""
    return -place, (mark or 0) - total if rolls_under else total


def standings(falls: Falls, scale: Scale, rating: int | None) -> dict[Standing, int]:
    """The ways to reach each. A contest has no DC, so a game that needs one gives no outcome."""
    target, mark = Target(None, False, scale, rating), rating if scale.by_margin else None
    ways: defaultdict[Standing, int] = defaultdict(int)
    for cases in falls.cases(frozenset())[0] if scale.takes_dc else scale.cases(falls):
        totals = cases.values["total"]
        places = [0] * len(totals) if scale.takes_dc else scale.places(target.values(cases.values))
        if len(scale.degrees) in places:
            raise unjudged()
        for place, total, its_ways in zip(places, totals, cases.ways, strict=True):
            ways[standing_of(place, total, scale.rolls_under, mark)] += its_ways * cases.times
    return ways
