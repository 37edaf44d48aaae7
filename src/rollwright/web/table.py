"""All that one running table holds."""

from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeAlias

from litestar import Request
from litestar.datastructures import State
from litestar.response import Stream

from rollwright.campaign.links import Link, new_token
from rollwright.campaign.store import Store
from rollwright.hosting.host import Host
from rollwright.hosting.seat import TableSeat
from rollwright.web.feed import Feed, Render
from rollwright.web.pages.query import Site

PASS_SECONDS = 60

Seated: TypeAlias = Request[TableSeat, None, State]


class LiveTable(Host):
    listen_on_network: Callable[[], Awaitable[None]]
    """The server provides it."""

    def __init__(self, store: Store, site: Site) -> None:
        super().__init__(store)
        self.site = site
        self.feed = Feed(store)
        self._passes: dict[str, float] = {}

    def notice_change(self) -> None:
        self.feed.notice_change()

    def new_pass(self) -> str:
        """Stands for the GM's link once, since others can read a browser's arguments."""
        self._passes[code := new_token()] = monotonic() + PASS_SECONDS
        return code

    def redeem(self, code: str) -> Link | None:
        is_good = self._passes.pop(code, 0) > monotonic()
        return next(each for each in self.links() if each.role == "gm") if is_good else None


def table_of(request: Seated) -> LiveTable:
    table: LiveTable = request.app.state.table
    return table


async def event_stream(request: Seated, after: int | None, render: Render) -> Stream:
    events = await table_of(request).feed.stream(request.user, after, render)
    # The header keeps nginx from holding events back.
    return Stream(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
