"""All that one running table holds."""

from collections.abc import Awaitable, Callable
from secrets import compare_digest
from time import monotonic
from typing import TypeAlias

from litestar import Request
from litestar.datastructures import State
from litestar.response import Stream

from rollwright.actions.campaign import Campaign
from rollwright.campaign.links import Link, LinkList, find_link, make_gms_link, new_token
from rollwright.campaign.store import Store
from rollwright.web.feed import Feed, Render
from rollwright.web.pages.query import Site
from rollwright.web.seat import TableSeat
from rollwright.web.worker import SecondProcess

PASS_SECONDS = 60

Seated: TypeAlias = Request[TableSeat, None, State]


class LiveTable:
    listen_on_network: Callable[[], Awaitable[None]]
    """The server provides it."""

    def __init__(self, store: Store, site: Site) -> None:
        self.store = store
        self.site = site
        self.feed = Feed(store)
        self.worker = SecondProcess(store.path.absolute())
        # With no campaign yet, the GM's link is kept here until there is one to hold it.
        self._first_link = None if store.path.exists() else Link(new_token(), "gm", None)
        self._passes: dict[str, float] = {}

    def links(self) -> LinkList:
        first = self._waiting_link()
        return LinkList([first]) if first else Campaign(self.store).links.all()

    def seat(self, token: str) -> TableSeat | None:
        """It may wait for the campaign, so the event loop must not call it."""
        if first := self._waiting_link():
            is_gm = compare_digest(token.encode(errors="replace"), first.token.encode())
            return TableSeat(self.store, first, has_campaign=False) if is_gm else None
        with self.store.reading() as state:
            link = find_link(state, token)
        return TableSeat(self.store, link) if link else None

    def new_pass(self) -> str:
        """Stands for the GM's link once, since others can read a browser's arguments."""
        self._passes[code := new_token()] = monotonic() + PASS_SECONDS
        return code

    def redeem(self, code: str) -> Link | None:
        is_good = self._passes.pop(code, 0) > monotonic()
        return next(each for each in self.links() if each.role == "gm") if is_good else None

    def _waiting_link(self) -> Link | None:
        if (first := self._first_link) and self.store.path.exists():
            with self.store.changing() as state:
                make_gms_link(state, first.token)
            self._first_link = None
        return self._first_link


def table_of(request: Seated) -> LiveTable:
    table: LiveTable = request.app.state.table
    return table


async def event_stream(request: Seated, after: int | None, render: Render) -> Stream:
    events = await table_of(request).feed.stream(request.user, after, render)
    # The header keeps nginx from holding events back.
    return Stream(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
