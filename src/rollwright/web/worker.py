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
from rollwright.web.seat import TableSeat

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
        self._turns: dict[Link, Lock] = {}
        self._waiting: Counter[Link] = Counter()

    async def run(
        self,
        job: Callable[[TableSeat, *Arguments], Result],
        seat: TableSeat,
        *arguments: *Arguments,
    ) -> Result:
        link = seat.link
        if self._waiting[link] == MOST_WAITING:
            raise BusyError("This link is waiting for too many odds. Let those finish first.")
        self._waiting[link] += 1
        try:
            async with self._turns.setdefault(link, Lock()):
                return await to_process.run_sync(
                    _seated, self._path, link, job, arguments, limiter=self._one_process
                )
        finally:
            self._waiting[link] -= 1


def _seated(
    path: Path, link: Link, job: Callable[..., Result], arguments: tuple[object, ...]
) -> Result:
    with closing(Store(path)) as store:
        return job(TableSeat(store, link), *arguments)
