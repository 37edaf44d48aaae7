"""Live updates. A stream is only a place in the log, so it cannot miss or repeat an entry."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import TypeAlias

from msgspec import json

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.facts import Entry
from rollwright.campaign.seats import Seat
from rollwright.errors import CampaignError
from rollwright.present.report import Json
from rollwright.web.worker import BusyError

MOST_STREAMS = 100
"""For one link."""

_POLL_SECONDS = 0.2
_REST_SECONDS = 0.01
_BEAT_SECONDS = 10
_BATCH = 50
_MOST_REMEMBERED = 32

Render: TypeAlias = Callable[[Entry], Json]


class Feed:
    def __init__(self, watcher: Campaign) -> None:
        self._watcher = watcher
        self._latest = watcher.latest
        self._tokens: set[str] = set()
        self._beats = 0
        self._closed = False
        self._news = asyncio.Event()
        self._changed = asyncio.Event()
        self._streams: Counter[str] = Counter()
        self._frames: dict[tuple[int, int, bool, Render], bytes] = {}

    @asynccontextmanager
    async def watching(self, _: object) -> AsyncIterator[None]:
        """Notices what other programs change, for as long as the block lasts."""
        polling = asyncio.create_task(self._poll())
        yield
        polling.cancel()

    def notice_change(self) -> None:
        """For this server's own changes, which need not wait for the next poll."""
        self._changed.set()

    def close(self) -> None:
        self._closed = True
        self._wake()

    def stream(self, seat: Seat, after: int | None, render: Render) -> AsyncIterator[bytes]:
        """Server-sent events for the entries past `after`, or else for those from now on."""
        seat = Seat(self._watcher, seat.link)
        newest = seat.log(last=1).entries
        if self._streams[seat.link.token] >= MOST_STREAMS:
            raise BusyError(f"A link can hold {MOST_STREAMS} streams open. Close some.")
        self._look()
        last_seen = newest[0].id if newest else 0
        return self._events(seat, last_seen if after is None else min(after, last_seen), render)

    async def _events(self, seat: Seat, place: int, render: Render) -> AsyncIterator[bytes]:
        token, beats = seat.link.token, self._beats
        self._streams[token] += 1
        try:
            yield b": open\n\n"
            while token in self._tokens and not self._closed:
                if place < self._latest:
                    start, place = place, min(place + _BATCH, self._latest)
                    if frames := self._between(seat, start, place, render):
                        yield frames
                    await asyncio.sleep(0)  # a long catching-up must let others in
                elif beats != self._beats:
                    beats = self._beats
                    yield b": beat\n\n"
                else:
                    await self._news.wait()
        finally:
            self._streams[token] -= 1

    def _between(self, seat: Seat, start: int, end: int, render: Render) -> bytes:
        """Streams at one place share the work: once for the GM's, and once for the players'."""
        shared = (start, end, seat.is_gm, render)
        if shared not in self._frames:
            if len(self._frames) == _MOST_REMEMBERED:
                self._frames.clear()
            self._frames[shared] = b"".join(
                b"id: %d\ndata: %b\n\n" % (entry.id, json.encode(render(entry)))
                for entry in seat.log(last=_BATCH, after=start, before=end + 1).entries
            )
        return self._frames[shared]

    async def _poll(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._changed.wait()
            self._changed.clear()
            self._look()
            if (beats := int(monotonic() / _BEAT_SECONDS)) != self._beats:
                self._beats = beats
                self._wake()
            await asyncio.sleep(_REST_SECONDS)  # so that a burst of entries is sent together

    def _look(self) -> None:
        """Wake the streams, if there are new entries or a link has ended."""
        with suppress(CampaignError):  # requests report that, and the next look may succeed
            # In this order, no entry made after a revocation can reach the revoked link.
            found = self._watcher.latest, self._watcher.links.tokens()
            if found != (self._latest, self._tokens):
                self._latest, self._tokens = found
                self._frames.clear()  # the entries in them may since have been undone
                self._wake()

    def _wake(self) -> None:
        news, self._news = self._news, asyncio.Event()
        news.set()
