"""One check's chance at every DC."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rollwright.dice.counting import countable_dice
from rollwright.dice.limits import size_of
from rollwright.dice.weights import Work, sharing_work
from rollwright.errors import LimitError
from rollwright.rules.checks.plan import Plan
from rollwright.rules.judging.target import DegreeChance

WIDEST_TOTALS = 10_000

_FAR = 2**20


class _Slope(NamedTuple):
    """The chance at each DC over which it changes, from the hardest to the easiest."""

    rising: list[float]
    hardest: int
    easier: int = -1
    """What takes a DC one step easier."""

    def at(self, dcs: Sequence[int]) -> list[float]:
        (rising, hardest, easier), last = self, len(self.rising) - 1
        return [
            rising[0 if (steps := (dc - hardest) * easier) < 0 else last if steps > last else steps]
            for dc in dcs
        ]


class Curve:
    def __init__(self, plan: Plan, work: Work) -> None:
        """All the curves of one study share its allowance of `work`."""
        scale, odds, self._work = plan.rules.scale, plan.odds, work
        if scale.reads.intersection(scale.counts):
            countable_dice(plan.die)
        if odds.max - odds.min > WIDEST_TOTALS:
            raise _too_wide()
        self.plan = plan
        self.takes_dc = plan.rules.scale.takes_dc
        self._judged: dict[int | None, tuple[Fraction, tuple[DegreeChance, ...]]] = {}

    @cached_property
    def mean(self) -> float:
        return float(self.plan.odds.mean)

    @cached_property
    def strength(self) -> tuple[float, int]:
        mean, rating = self.plan.strength
        return float(mean), rating

    @cached_property
    def dice(self) -> int:
        return size_of(self.plan.tree).dice

    def exact_chance(self, dc: int | None) -> Fraction:
        """In a game with no DCs, it is the same whatever the `dc`."""
        return self._at(dc)[0]

    def degrees(self, dc: int | None) -> tuple[DegreeChance, ...]:
        """The chance of each outcome at this `dc`, if the rules name theirs."""
        return self._at(dc)[1]

    def chances(self, dcs: Sequence[int]) -> list[float]:
        if self.plan.rules.scale.is_named:
            return [float(self.exact_chance(each)) for each in dcs]
        return self._slope.at(dcs)

    @property
    def span(self) -> tuple[int, int]:
        """The lowest and the highest of the DCs over which the chance changes."""
        rising, hardest, easier = self._slope
        easiest = hardest + easier * (len(rising) - 1)
        return min(easiest, hardest), max(easiest, hardest)

    def hardest_for(self, chance: float) -> int | None:
        """The hardest DC with this `chance` or better. None if every DC has it, or none does."""
        rising, hardest, easier = self._slope
        steps = next((at for at, each in enumerate(rising) if each >= chance), 0)
        return hardest + easier * steps if steps else None

    def matching(self, chance: float, dc: int) -> int | None:
        """The DC that comes nearest to this `chance`; of equals, the nearest to `dc`."""
        rising, hardest, easier = self._slope
        if not self._is_steady:
            return None
        above = bisect_left(rising, chance, 0, len(rising) - 1)
        lower, upper = rising[above - 1 if above else 0], rising[above]
        nearest = lower if chance - lower < upper - chance else upper
        (own,) = self._slope.at([dc])
        if nearest == own:
            return dc
        steps = bisect_left(rising, nearest) if nearest > own else bisect_right(rising, nearest) - 1
        return hardest + easier * steps

    def _at(self, dc: int | None) -> tuple[Fraction, tuple[DegreeChance, ...]]:
        dc = dc if self.takes_dc else None
        if dc not in self._judged:
            target = self.plan.rules.target(dc, self.plan.rating)
            assert target is not None
            try:
                with sharing_work(self._work):
                    self._judged[dc] = target.chances(self.plan.falls)
            except LimitError:
                if self._work.left >= 0:
                    raise
                raise LimitError(
                    "This comparison is past the work limit. Give fewer levels, modifiers or tiers."
                ) from None
        return self._judged[dc]

    @cached_property
    def _slope(self) -> _Slope:
        return self._searched() if self.plan.rules.scale.is_named else self._summed()

    @cached_property
    def _is_steady(self) -> bool:
        """Whether the chance moves only one way as the DC does."""
        return self._slope.rising == sorted(self._slope.rising)

    def _summed(self) -> _Slope:
        """Where a total need only meet the DC, each easier DC lets one more total pass."""
        odds, settings = self.plan.odds, self.plan.rules.settings
        all_ways, passing = odds.all_ways, accumulate(reversed(odds.each_total()), initial=0)
        rising, hardest = [each / all_ways for each in passing], odds.max + 1
        if not settings.automatic_success or settings.automatic_dc < odds.min:
            return _Slope(rising, hardest)
        hardest = max(hardest, settings.automatic_dc + 1)
        return _Slope([*rising[: hardest - settings.automatic_dc], 1.0], hardest)

    def _searched(self) -> _Slope:
        """Between where the chance starts to change and stops, or else around the totals."""
        chance, dcs, odds = self.exact_chance, range(-_FAR, _FAR), self.plan.odds
        low, high = chance(dcs[0]), chance(dcs[-1])
        first, last = 2 * odds.min - odds.max - 1, 2 * odds.max - odds.min + 1
        if low != high:
            first = dcs[bisect_left(dcs, True, key=lambda dc: chance(dc) != low)] - 1
            last = dcs[bisect_left(dcs, True, key=lambda dc: chance(dc) == high)]
        if last - first > WIDEST_TOTALS:
            raise _too_wide()
        hardest, easier = (last, -1) if low >= high else (first, 1)
        steps = range(last - first + 1)
        return _Slope([float(chance(hardest + easier * each)) for each in steps], hardest, easier)


def _too_wide() -> LimitError:
    return LimitError(
        f"A check with over {WIDEST_TOTALS:,} totals cannot be compared. Use smaller dice."
    )
