"""The whole campaign as it stood at one moment, read in short turns so that play goes on."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from rollwright.campaign.log import reading
from rollwright.campaign.state import as_written_today
from rollwright.campaign.storage.connection import damaged
from rollwright.campaign.storage.tables import every_row
from rollwright.campaign.store import Store
from rollwright.errors import CampaignError

Progress: TypeAlias = Callable[[float], None]
"""Is told how much is done, from 0 to 1."""

Rows: TypeAlias = list[tuple[Any, ...]]

_BATCH = 2_000


def unwatched(_: float) -> None:
    """The progress of a caller who does not ask for it."""


class Snapshot:
    """The log is only ever added to, so what it held at that moment can be read later."""

    def __init__(self, store: Store) -> None:
        self._store = store
        with store.reading() as state:
            self._edition = store.edition
            self.rows = as_written_today(every_row(state.database))
            self.entries = reading.latest(state.database)
            query = "SELECT coalesce(max(id), 0) FROM changes"
            self.changes: int = state.database.execute(query).fetchone()[0]

    def numbered(self, query: str, last: int) -> Iterator[Rows]:
        """Batches of rows 1 to `last`. The query takes the first and last number of a batch."""
        for first in range(1, last + 1, _BATCH):
            end = min(first + _BATCH - 1, last)
            rows = self._read(query, first, end)
            if len(rows) != end - first + 1:
                raise damaged(self._store.path)
            yield rows

    def mentions(self) -> Iterator[Rows]:
        """Batches of the log's index."""
        query = "SELECT * FROM mentions WHERE (subject, entry) > (?, ?) ORDER BY 1, 2 LIMIT ?"
        rows: Rows = [("", 0)]
        while rows := self._read(query, *rows[-1], _BATCH):
            yield [row for row in rows if row[1] <= self.entries]

    def _read(self, query: str, *values: object) -> Rows:
        with self._store.reading() as state:
            if self._store.edition != self._edition:
                raise CampaignError(f"{self._store.path} was replaced while being read. Try again.")
            return state.database.execute(query, values).fetchall()
