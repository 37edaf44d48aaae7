"""Decides whether a total succeeds. Verdicts, odds and charts all ask here."""

from bisect import bisect_left
from fractions import Fraction

from msgspec import Struct

from rollwright.dice.distribution import Distribution


class Target(Struct, frozen=True, gc=False):
    """What a roll must do to succeed."""

    dc: int
    automatic: bool = False
    """Whether the DC is so low that the rules ask for no roll."""

    def passes(self, total: int) -> bool:
        """Whether this `total` succeeds."""
        return self.automatic or total >= self.dc

    def lowest_passing(self, totals: range) -> int | None:
        """The first of these rising `totals` that succeeds, if one does."""
        place = bisect_left(totals, True, key=self.passes)
        return totals[place] if place < len(totals) else None

    def chance(self, odds: Distribution) -> Fraction:
        """The chance of success for a roll with these `odds`."""
        lowest = self.lowest_passing(range(odds.min, odds.max + 1, odds.step))
        return Fraction(0) if lowest is None else odds.at_least(lowest)
