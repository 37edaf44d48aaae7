"""Follows every way that a project's progress can go, one check at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwright.dice.odds import odds_of_tree
from rollwright.dice.tree import Node
from rollwright.errors import EndlessError, LimitError
from rollwright.rules.checks.plan import Plan
from rollwright.rules.projects.stages import Stage
from rollwright.rules.projects.step import Event, extra_roll, floor_of, gain, judge_work, work_reads

MOST_CHECKS = 10_000
"""A project that needs more than this on average is said never to finish."""

_MOST_CASES = 1_000_000
_WIDEST_GAINS = 100_000
_MOST_PRODUCTS = 10**10
_STEP_OVERHEAD = 20_000
_UNFINISHED = 1e-13
_NEGLIGIBLE = 1e-24
_TRIM_EVERY = 32


class _Gains(NamedTuple):
    least: int
    backwards: NDArray[np.float64]
    """The chance of each, from the greatest down. Correlating with it convolves, at less cost."""
    drift: float


class Chain:
    """One project's progress. It remembers each check that it has met."""

    def __init__(self, total: int, progress: int) -> None:
        self._total, self._progress = total, progress
        self._known: dict[int, tuple[Plan, _Gains]] = {}

    def unfinished(
        self, rota: Sequence[Sequence[Stage]], order: Iterable[int] | None = None
    ) -> list[float]:
        """Entry n is the chance of not being done after n checks.

        `rota` has each worker's stages, and `order` says whose each check is. With no order, the
        first worker makes them all. It ends with the order, or once the chance is negligible.
        """
        total, floor = self._total, floor_of(rota[0][0].plan.rules)
        if self._progress >= total:
            return [0.0]
        each = [self._each_check(stages, floor, is_alone=order is None) for stages in rota]
        checks = each[0] if order is None else (next(each[worker]) for worker in order)
        chances, lowest = np.ones(1), self._progress  # chances[i] is for a progress of lowest + i
        unfinished, mean, products = [1.0], 1.0, 0
        for least, backwards, _ in checks:
            products += len(chances) * len(backwards) + _STEP_OVERHEAD
            if mean > MOST_CHECKS or products > _MOST_PRODUCTS:
                raise _endless()
            lowest += least
            chances = np.correlate(chances, backwards, "full")[: max(total - lowest, 0)]
            if floor is not None and lowest < floor:
                chances[floor - lowest] = np.add.reduce(chances[: floor - lowest + 1])
                chances, lowest = chances[floor - lowest :], floor
            unfinished.append(float(np.add.reduce(chances)))
            if unfinished[-1] <= _UNFINISHED:
                break
            mean += unfinished[-1]
            if len(unfinished) % _TRIM_EVERY == 0:
                likely = np.flatnonzero(chances > _NEGLIGIBLE)
                chances, lowest = chances[likely[0] : likely[-1] + 1], lowest + int(likely[0])
        return unfinished

    def _each_check(
        self, stages: Sequence[Stage], floor: int | None, *, is_alone: bool
    ) -> Iterator[_Gains]:
        for stage in stages:
            if (place := id(stage.plan)) not in self._known:  # the plan is kept, so its id is too
                self._known[place] = stage.plan, _as_array(gains_of(stage.plan), self._total, floor)
            gains = self._known[place][1]
            if is_alone and stage.checks is None and gains.drift < 1e-12:
                raise _endless()
            yield from islice(repeat(gains), stage.checks)


def _as_array(gains: dict[int, float], total: int, floor: int | None) -> _Gains:
    drift = sum(amount * chance for amount, chance in gains.items())
    drift = drift if floor is None else max(gains)
    # With a floor, every gain or loss of the whole total or more ends in the same place.
    least = min(gains) if floor is None else max(min(gains), -total)
    most = max(gains) if floor is None else min(max(gains), total)
    least = min(least, most)
    if most - least > _WIDEST_GAINS:
        raise _too_wide()
    backwards = np.zeros(most - least + 1)
    for amount, chance in gains.items():
        backwards[most - min(max(amount, least), most)] += chance
    return _Gains(least, backwards, drift)


def gains_of(plan: Plan) -> dict[int, float]:
    """The chance of each gain from one check."""
    all_cases, all_ways = plan.falls.cases(work_reads(plan.rules))
    made: defaultdict[tuple[Event, int], int] = defaultdict(int)
    for cases in all_cases:
        judged = judge_work(plan.rules, plan.rating, cases.values)
        for result, ways in zip(judged, cases.ways, strict=True):
            made[result] += ways * cases.times
    extras = {event: _chances(extra_roll(plan, event)) for event in {event for event, _ in made}}
    if sum(len(extras[event]) for event, _ in made) > _MOST_CASES:
        raise _too_wide()
    gains: defaultdict[int, float] = defaultdict(float)
    for (event, amount), ways in made.items():
        chance = ways / all_ways
        for extra, extra_chance in extras[event]:
            gains[gain(event, amount, extra)] += chance * extra_chance
    return gains


def _chances(tree: Node | None) -> list[tuple[int, float]]:
    if tree is None:
        return [(0, 1.0)]
    odds = odds_of_tree(tree)
    all_ways = odds.all_ways
    return [(total, ways / all_ways) for total, ways in odds.ways()]


def _endless() -> EndlessError:
    return EndlessError(
        f"This would practically never finish: it takes over {MOST_CHECKS:,} checks on average, "
        "or can drag on without end. Lower the total, or find a better worker."
    )


def _too_wide() -> LimitError:
    return LimitError("This check has too many totals to forecast. Add fewer or smaller dice.")
