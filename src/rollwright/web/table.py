"""All that one running table holds."""

from typing import TypeAlias

from litestar import Request
from litestar.datastructures import State
from litestar.response import Stream

from rollwright.campaign.links import find_link
from rollwright.campaign.store import Store
from rollwright.web.feed import Feed, Render
from rollwright.web.seat import TableSeat
from rollwright.web.worker import Worker

Seated: TypeAlias = Request[TableSeat, None, State]


class LiveTable:
    def __init__(self, store: Store, url: str) -> None:
        self.url = url
        self.feed = Feed(store)
        self.worker = Worker(store.path.absolute())
        self._store = store

    def seat(self, token: str) -> TableSeat | None:
        """It may wait for the campaign, so the event loop must not call it."""
        with self._store.reading() as state:
            link = find_link(state, token)
        return TableSeat(self._store, link) if link else None


def table_of(request: Seated) -> LiveTable:
    table: LiveTable = request.app.state.table
    return table


async def event_stream(request: Seated, after: int | None, render: Render) -> Stream:
    events = await table_of(request).feed.stream(request.user, after, render)
    # The header keeps nginx from holding events back.
    return Stream(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
