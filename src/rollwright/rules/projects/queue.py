"""Forecasts one worker's project behind their others, which use up one purse and their effects.

It has no clocks to follow, and so reaches far longer queues than `prospects.py` can.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rollwright.errors import EndlessError, LimitError
from rollwright.rules.effects import Effect
from rollwright.rules.projects.chain import Chain
from rollwright.rules.projects.jobs import Job
from rollwright.rules.projects.stages import Stage, held_after, stages_of

_MOST_WORK = 3 * 10**9  # in the chain's products, and about a second's worth
_PRODUCTS_FOR_A_STAGE = 400_000
_PRODUCTS_FOR_A_CHECK = 20_000
_PRODUCTS_FOR_A_SUM = 200
_NEGLIGIBLE = 1e-18

_Held: TypeAlias = tuple[Effect, ...]
_Floats: TypeAlias = NDArray[np.float64]


class _Spending(Struct, frozen=True):
    """The chance of each amount of copper. All that is past the purse counts as one amount."""

    amounts: _Floats
    chances: _Floats


def last_of(jobs: Sequence[Job], effects: _Held, purse: int) -> tuple[list[float], float]:
    """The last job's chance of being unfinished after each check, and that the purse covers all."""
    queue = _Queue(effects, purse)
    for job in jobs[:-1]:
        try:
            queue.add(job)
        except EndlessError:
            raise EndlessError(
                f"It waits behind {job.project.name}, which would practically never finish. "
                "Pause that, or change its terms."
            ) from None
    return queue.add(jobs[-1]).tolist(), queue.within_purse


class _Queue:
    """What has been spent so far, for each way that the worker's effects can stand."""

    def __init__(self, effects: _Held, purse: int) -> None:
        self._purse = purse
        self._cases = {effects: _Spending(np.zeros(1), np.ones(1))}
        self._work = 0

    @property
    def within_purse(self) -> float:
        cases = self._cases.values()
        return min(float(sum(each.chances[each.amounts <= self._purse].sum() for each in cases)), 1)

    def add(self, job: Job) -> _Floats:
        """Returns the job's own chance of being unfinished after each check."""
        project, mixed = job.project, np.zeros(1)
        chain = Chain(project.total, project.progress)
        following: defaultdict[_Held, list[_Spending]] = defaultdict(list)
        for held, spent in self._cases.items():
            stages = stages_of(job.planners[project.who], held)
            unfinished = np.array(chain.unfinished([stages]))
            self._charge(len(stages) * _PRODUCTS_FOR_A_STAGE)
            self._charge(len(unfinished) * (_PRODUCTS_FOR_A_CHECK + 40 * project.total))
            mixed = np.pad(mixed, (0, max(len(unfinished) - len(mixed), 0)))
            mixed[: len(unfinished)] += unfinished * spent.chances.sum()
            exactly = -np.diff(unfinished, prepend=1.0)
            for left, checks in _by_effects_left(stages, exactly).items():
                self._charge(len(checks) * len(spent.amounts) * _PRODUCTS_FOR_A_SUM)
                costs = np.array(checks, float) * project.terms.cost
                amounts = np.minimum(np.add.outer(spent.amounts, costs), self._purse + 1)
                chances = np.outer(spent.chances, exactly[checks])
                following[left].append(_Spending(amounts.ravel(), chances.ravel()))
        merged = {left: _merged(parts) for left, parts in following.items()}
        self._cases = {left: each for left, each in merged.items() if len(each.chances)}
        return mixed

    def _charge(self, products: int) -> None:
        self._work += products
        if self._work > _MOST_WORK:
            raise LimitError("Too much comes before it to forecast. Pause some of those projects.")


def _by_effects_left(stages: Sequence[Stage], exactly: _Floats) -> dict[_Held, list[int]]:
    """The numbers of checks that the job can take, by the effects that they leave."""
    groups = defaultdict(list)
    for checks in np.flatnonzero(exactly > 0).tolist():
        groups[held_after(stages, checks)].append(checks)
    return groups


def _merged(parts: Sequence[_Spending]) -> _Spending:
    every = np.concatenate([each.amounts for each in parts])
    amounts, places = np.unique(every, return_inverse=True)
    chances = np.bincount(places, np.concatenate([each.chances for each in parts]))
    likely = chances > _NEGLIGIBLE
    return _Spending(amounts[likely], chances[likely].astype(float))
