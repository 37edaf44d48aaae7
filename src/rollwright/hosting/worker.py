"""Runs heavy reading in a second process, since FLINT holds Python's lock while it works."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from anyio import CapacityLimiter, Lock, to_process

from rollwright.campaign.links import Link
from rollwright.campaign.store import Store
from rollwright.errors import LimitError
from rollwright.hosting.seat import TableSeat

MOST_WAITING = 8

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class BusyError(LimitError):
    """A link is asking for more than its share."""


class SecondProcess:
    """One job at a time, and the links take turns."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._one_process = CapacityLimiter(1)
        self._turns: dict[Link | None, Lock] = {}
        self._waiting: Counter[Link | None] = Counter()

    async def run(
        self,
        job: Callable[[TableSeat, *Arguments], Result],
        seat: TableSeat,
        *arguments: *Arguments,
    ) -> Result:
        return await self.run_for(seat.link, _seated, self._path, seat.link, job, arguments)

    async def run_for(
        self, link: Link | None, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """For work that needs no campaign. All who have no link share one turn."""
        if self._waiting[link] == MOST_WAITING:
            raise BusyError("This link is waiting for too many odds. Let those finish first.")
        self._waiting[link] += 1
        try:
            async with self._turns.setdefault(link, Lock()):
                return await to_process.run_sync(job, *arguments, limiter=self._one_process)
        finally:
            self._waiting[link] -= 1


def _seated(
    path: Path, link: Link, job: Callable[..., Result], arguments: tuple[object, ...]
) -> Result:
    with closing(Store(path)) as store:
        return job(TableSeat(store, link), *arguments)
