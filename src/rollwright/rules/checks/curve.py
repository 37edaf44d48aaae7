"""One check's chance at every DC."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction

from rollwright.dice.limits import size_of
from rollwright.errors import LimitError
from rollwright.rules.checks.check import odds_of_plan
from rollwright.rules.checks.plan import Plan

WIDEST_TOTALS = 10_000


class Curve:
    def __init__(self, plan: Plan) -> None:
        odds, settings = plan.odds, plan.rules.settings
        if odds.max - odds.min > WIDEST_TOTALS:
            raise LimitError(
                f"A check with over {WIDEST_TOTALS:,} totals cannot be compared. Use smaller dice."
            )
        self.plan = plan
        self.mean = float(odds.mean)
        self.dice = size_of(plan.tree).dice
        # `_rising[i]` is the chance at DC `_hardest - i`, from the easiest that is impossible
        # to the hardest that is certain.
        certain = max(odds.min, settings.automatic_dc) if settings.automatic_success else odds.min
        self._hardest = max(odds.max, certain) + 1
        self._rising = [0.0]
        reached, all_ways = 0, odds.all_ways
        ways = dict(odds.ways())
        for dc in range(odds.max, certain, -1):
            reached += ways.get(dc, 0)
            self._rising.append(reached / all_ways)
        self._rising.append(1.0)

    def chances(self, dcs: Sequence[int]) -> list[float]:
        rising, hardest = self._rising, self._hardest
        easiest = hardest - len(rising) + 1
        return [
            1.0 if dc < easiest else 0.0 if dc > hardest else rising[hardest - dc] for dc in dcs
        ]

    def exact_chance(self, dc: int) -> Fraction:
        return odds_of_plan(self.plan, dc).chance or Fraction(0)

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
