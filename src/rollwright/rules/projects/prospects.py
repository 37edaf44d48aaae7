"""Follows every way that a queue of projects can go, with its workers' time, gold and effects.

What projects do not share is followed apart. A worker or a purse is forgotten after its last use.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, product
from math import fsum, inf, prod
from typing import Any, TypeAlias

from msgspec import Struct

from rollwright.errors import LimitError
from rollwright.rules.projects.chain import Chain
from rollwright.rules.projects.jobs import Held, Job
from rollwright.rules.projects.shift import Shift, Time
from rollwright.rules.projects.stages import held_after, stages_of

_Key: TypeAlias = tuple[str, str]
"""("time", worker), ("effects", worker) or ("gold", purse)."""
_Values: TypeAlias = tuple[Any, ...]

_MOST_WORK = 250_000  # in checks followed, which is a few seconds' worth
_CASES_FOR_A_CHECK = 10
_LEFT_OUT = 1e-10  # the most that all the ways too unlikely to follow come to, for one project
_ROUNDING = 1e-12
_TOO_MANY_WAYS = "There are too many ways for the projects before it to go."


class Prospect(Struct, frozen=True):
    """When one project would be finished."""

    finishes: Mapping[Time, float]
    """The chance of each moment."""
    most_checks: int = 0
    """More would practically never be made."""
    unknown: str = ""
    """Why that cannot be worked out, if it cannot."""

    @property
    def chance(self) -> float | None:
        return None if self.unknown else min(fsum(self.finishes.values()), 1.0)

    def time_for(self, chance: float) -> Time | None:
        """The first moment by which it is finished with this chance, if there is one."""
        times = sorted(self.finishes)
        reached = zip(times, accumulate(map(self.finishes.__getitem__, times)), strict=True)
        return next((time for time, so_far in reached if so_far >= chance - _ROUNDING), None)


class _Joint(Struct, eq=False):
    """Values that depend on one another, and the chance of each way that they can stand."""

    keys: tuple[_Key, ...]
    cases: Mapping[_Values, float]
    unknown: str = ""


class _Ending(Struct, frozen=True):
    chance: float
    is_finished: bool
    checks: int
    now: Time
    values: dict[_Key, Any]


def prospects(
    jobs: Sequence[Job],
    effects: Mapping[str, Held],
    free: Mapping[str, Time],
    end: Time = inf,
    purses: Mapping[str, int] | None = None,
) -> list[Prospect]:
    """For each of the jobs, in their order. With no `purses`, gold never runs short."""
    start: dict[_Key, Any] = {("time", name): time for name, time in free.items()}
    start |= {("effects", name): held for name, held in effects.items()}
    start |= {("gold", name): copper for name, copper in (purses or {}).items()}
    queue = _Queue(start, end, jobs)
    return [queue.add(job) for job in jobs]


def with_gold_counted(
    jobs: Sequence[Job],
    rich: Sequence[Prospect],
    effects: Mapping[str, Held],
    free: Mapping[str, Time],
    purses: Mapping[str, int],
) -> Sequence[Prospect]:
    """From the `rich` prospects, which had no end to the gold. They stand if none can run out."""
    known = max((place for place, each in enumerate(rich, 1) if not each.unknown), default=0)
    most = defaultdict[str, float](float)
    for job, prospect in zip(jobs[:known], rich, strict=False):
        project = job.project
        for payer in project.payers(project.names):
            most[payer] += inf if prospect.unknown else prospect.most_checks * project.terms.cost
    if all(gold <= purses[name] for name, gold in most.items()):
        return rich
    return [*prospects(jobs[:known], effects, free, purses=purses), *rich[known:]]


class _Queue:
    def __init__(self, start: dict[_Key, Any], end: Time, jobs: Sequence[Job]) -> None:
        self._start, self._end = start, end
        self._joints = {key: _Joint((key,), {(value,): 1.0}) for key, value in start.items()}
        self._uses = Counter(key for job in jobs for key in self._keys(job))
        self._work = 0.0

    def _keys(self, job: Job) -> list[_Key]:
        project = job.project
        workers = [name for name in project.names if ("time", name) in self._start]
        payers = project.payers(workers)
        keys = [(what, name) for what in ("time", "effects") for name in workers]
        return [key for key in (*keys, *(("gold", e) for e in payers)) if key in self._start]

    def add(self, job: Job) -> Prospect:
        own = self._keys(job)
        self._uses.subtract(own)
        parts = [*dict.fromkeys(self._joints[key] for key in own)]
        keys = tuple(key for part in parts for key in part.keys)
        kept = tuple(key for key in keys if self._uses[key])
        try:
            if unknown := next(filter(None, (part.unknown for part in parts)), ""):
                raise LimitError(unknown)
            joint, prospect = self._follow(job, own, parts, kept)
        except LimitError as error:
            behind = unknown or f"It waits behind {job.project.name}, which has no figure."
            joint, prospect = _Joint(kept, {}, behind), Prospect({}, unknown=error.cause)
        self._joints |= dict.fromkeys(kept, joint)
        return prospect

    def _follow(
        self, job: Job, own: Sequence[_Key], parts: Sequence[_Joint], kept: Sequence[_Key]
    ) -> tuple[_Joint, Prospect]:
        ways = prod(len(part.cases) for part in parts)
        self._charge(ways / _CASES_FOR_A_CHECK, ways)
        chain, known = Chain(job.project.total, job.project.progress), {}
        starts = dict.fromkeys(start for start, *_ in self._ways(job, own, parts))
        for start in starts:
            given, end = dict(zip(own, start[0], strict=True)), -inf if start[1] else self._end
            known[start] = [*_endings(job, chain, given, end)]
            checks = max((each.checks for each in known[start]), default=0)
            self._charge(checks, ways, to_come=checks * (len(starts) - len(known)))
        cases, finishes = defaultdict[_Values, float](float), defaultdict[Time, float](float)
        for start, chance, values, late in self._ways(job, own, parts):
            self._charge(len(known[start]) / _CASES_FOR_A_CHECK, ways)
            for ending in known[start]:
                if ending.is_finished:
                    finishes[ending.now + late] += chance * ending.chance
                after = tuple(_value(key, ending, values, late) for key in kept)
                cases[after] += chance * ending.chance
        likely = {each: p for each, p in cases.items() if p * len(cases) > _LEFT_OUT}
        most = max((each.checks for endings in known.values() for each in endings), default=0)
        return _Joint(tuple(kept), likely), Prospect(finishes, most)

    def _ways(
        self, job: Job, own: Sequence[_Key], parts: Sequence[_Joint]
    ) -> Iterator[tuple[tuple[_Values, bool], float, dict[_Key, Any], Time]]:
        """How the job starts, the chance, all the values, and how much later it really starts."""
        keys = [key for part in parts for key in part.keys]
        least = _LEFT_OUT / prod(len(part.cases) for part in parts)
        chances = map(prod, product(*(part.cases.values() for part in parts)))
        for combination, chance in zip(product(*(e.cases for e in parts)), chances, strict=True):
            if chance > least:
                values = dict(zip(keys, (v for each in combination for v in each), strict=True))
                # With no end, a later start changes nothing else, so one following serves for all.
                late = min(values[e] for e in own if e[0] == "time") if self._end == inf else 0
                given = tuple(values[e] - late if e[0] == "time" else values[e] for e in own)
                yield (given, self._is_broken_off(job, values)), chance, values, late

    def _is_broken_off(self, job: Job, values: Mapping[_Key, Any]) -> bool:
        """If all its workers give time to another project first, that is a break."""
        clocks = (key for key in self._keys(job) if key[0] == "time")
        return job.project.breakable and all(values[key] > self._start[key] for key in clocks)

    def _charge(self, checks: float, ways: int, to_come: int = 0) -> None:
        """A project that can start in only one way is always followed."""
        if ways > 1:
            if self._work + checks + to_come > _MOST_WORK:
                raise LimitError(_TOO_MANY_WAYS)
            self._work += checks


def _value(key: _Key, ending: _Ending, before: Mapping[_Key, Any], late: Time) -> Any:
    if key not in ending.values:
        return before[key]
    return ending.values[key] + late if key[0] == "time" else ending.values[key]


def _endings(job: Job, chain: Chain, given: dict[_Key, Any], end: Time) -> Iterator[_Ending]:
    """One for each number of checks that would finish it, and one for its never being finished."""
    free, purses, held = (
        {name: value for (kind, name), value in given.items() if kind == wanted}
        for wanted in ("time", "gold", "effects")
    )
    shift, places = Shift(job.project, free, end, purses, job.unable), [*free]
    rota = [stages_of(job.planners[name], held[name]) for name in places]
    made: Counter[str] = Counter()
    moments = []

    def moment() -> tuple[Time, dict[_Key, Any]]:
        values: dict[_Key, Any] = {("time", name): time for name, time in free.items()}
        values |= {("gold", name): copper for name, copper in purses.items()}
        for name, stages in zip(places, rota, strict=True):
            if len(stages) > 1:
                values["effects", name] = held_after(stages, made[name])
        return shift.now, values

    def turns() -> Iterator[int]:
        while name := shift.next_worker():
            made[name] += 1
            moments.append(moment())
            yield places.index(name)

    unfinished = chain.unfinished(rota, turns())
    for checks, (before, after) in enumerate(pairwise(unfinished), start=1):
        if before - after > _ROUNDING / 1_000:
            yield _Ending(before - after, True, checks, *moments[checks - 1])
    if shift.obstacles.keys() >= {name for name in places if given["time", name] < end}:
        yield _Ending(unfinished[-1], False, len(moments), *moment())
