"""One check's chance at every DC."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction

from rollwright.dice.limits import LARGEST_NUMBER, size_of
from rollwright.errors import LimitError
from rollwright.rules.checks.plan import Plan

WIDEST_TOTALS = 10_000


class Curve:
    def __init__(self, plan: Plan) -> None:
        odds = plan.odds
        if odds.max - odds.min > WIDEST_TOTALS:
            raise LimitError(
                f"A check with over {WIDEST_TOTALS:,} totals cannot be compared. Use smaller dice."
            )
        self.plan = plan
        self.mean = float(odds.mean)
        self.dice = size_of(plan.tree).dice
        # `_rising[i]` is the chance at DC `_hardest - i`, from the easiest that is impossible
        # to the hardest that is certain.
        target, harder = plan.rules.target, range(odds.max + 1, 2 * LARGEST_NUMBER)
        self._hardest = harder.start
        if target(harder.start).passes(odds.max):
            self._hardest += bisect_left(
                harder, True, key=lambda dc: not target(dc).passes(odds.max)
            )
        self._rising = [0.0]
        failing, reached, all_ways = [*odds.ways()], 0, odds.all_ways
        while failing:
            passes = target(self._hardest - len(self._rising)).passes
            while failing and passes(failing[-1][0]):
                reached += failing.pop()[1]
            self._rising.append(reached / all_ways)

    def chances(self, dcs: Sequence[int]) -> list[float]:
        rising, hardest = self._rising, self._hardest
        easiest = hardest - len(rising) + 1
        return [
            1.0 if dc < easiest else 0.0 if dc > hardest else rising[hardest - dc] for dc in dcs
        ]

    def exact_chance(self, dc: int) -> Fraction:
        return self.plan.rules.target(dc).chance(self.plan.odds)

    def matching(self, wanted: Sequence[float], dcs: Sequence[int]) -> list[int]:
        """For each chance, the DC that comes nearest; of equals, the nearest to its own DC."""
        rising, hardest = self._rising, self._hardest
        matches = []
        for chance, dc, own in zip(wanted, dcs, self.chances(dcs), strict=True):
            above = bisect_left(rising, chance)
            lower, upper = rising[above - 1 if above else 0], rising[above]
            nearest = lower if chance - lower < upper - chance else upper
            if nearest == own:
                matches.append(dc)
            elif nearest > own:
                matches.append(hardest - bisect_left(rising, nearest))
            else:
                matches.append(hardest - bisect_right(rising, nearest) + 1)
        return matches
