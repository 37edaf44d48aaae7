"""Live updates. A stream is only a place in the log, so it cannot miss or repeat an entry."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import TypeAlias

from anyio import to_thread
from msgspec import Struct, json

from rollwright.actions.log import FindLatest
from rollwright.campaign.links import working_tokens
from rollwright.campaign.log.reading import Entry, latest
from rollwright.campaign.store import Store
from rollwright.errors import CampaignError, ForbiddenError
from rollwright.web.seat import TableSeat
from rollwright.web.worker import BusyError

MOST_STREAMS = 100
"""For one link."""

_POLL_SECONDS = 0.2
_REST_SECONDS = 0.01
_BEAT_SECONDS = 10
_BATCH = 50
_MOST_REMEMBERED = 32

Render: TypeAlias = Callable[[Entry], object]


class _Standing(Struct, frozen=True):
    """What a live table must notice about its campaign."""

    edition: object
    latest_for_gm: int
    latest_for_players: int
    tokens: set[str]

    def latest_for(self, seat: TableSeat) -> int:
        return self.latest_for_gm if seat.is_gm else self.latest_for_players


def _standing_of(store: Store) -> _Standing:
    """Read at one moment, so no entry made after a revocation can reach the revoked link."""
    with store.reading() as state:
        numbers = latest(state.database), latest(state.database, secrets=False)
        return _Standing(store.edition, *numbers, working_tokens(state))


class Feed:
    """The campaign is read in threads, since a reader waits while a change is being saved."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._now = _Standing(None, 0, 0, set())
        self._beats = 0
        self._closed = False
        self._looking = asyncio.Lock()
        self._news = asyncio.Event()
        self._changed = asyncio.Event()
        self._streams: Counter[str] = Counter()
        self._frames: dict[tuple[int, int, bool, Render], asyncio.Task[bytes | None]] = {}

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

    async def stream(
        self, seat: TableSeat, after: int | None, render: Render
    ) -> AsyncIterator[bytes]:
        """Server-sent events for the entries past `after`, or else for those from now on."""
        await to_thread.run_sync(seat.perform, FindLatest())  # refuses who may not read the log
        await self._look()
        if self._streams[seat.link.token] >= MOST_STREAMS:
            raise BusyError(f"A link can hold {MOST_STREAMS} streams open. Close some.")
        newest = self._now.latest_for(seat)
        return self._events(
            seat, newest if after is None else min(after, newest), render, self._now
        )

    async def _events(
        self, seat: TableSeat, place: int, render: Render, opening: _Standing
    ) -> AsyncIterator[bytes]:
        token, beats = seat.link.token, self._beats
        self._streams[token] += 1
        try:
            yield b": open\n\n"
            # In a restored campaign, a place in the old log means nothing.
            while token in self._now.tokens and self._now.edition == opening.edition:
                if self._closed:
                    return
                if place < (newest := self._now.latest_for(seat)):
                    start, place = place, min(place + _BATCH, newest)
                    if (frames := await self._between(seat, start, place, render)) is None:
                        return
                    yield frames
                    await asyncio.sleep(0)  # a long catching-up must let others in
                elif beats != self._beats:
                    beats = self._beats
                    yield b": beat\n\n"
                else:
                    await self._news.wait()
        finally:
            self._streams[token] -= 1

    async def _between(self, seat: TableSeat, start: int, end: int, render: Render) -> bytes | None:
        """Streams at one place share the work: once for the GM's, and once for the players'."""
        shared = (start, end, seat.is_gm, render)
        if shared not in self._frames:
            if len(self._frames) == _MOST_REMEMBERED:
                self._frames.clear()
            reading = to_thread.run_sync(_frames, seat, start, end, render)
            self._frames[shared] = asyncio.create_task(reading)
        frames = await asyncio.shield(self._frames[shared])
        if frames is None:
            self._frames.clear()
        return frames

    async def _poll(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._changed.wait()
            self._changed.clear()
            with suppress(CampaignError):  # requests report that, and the next look may succeed
                await self._look()
            if (beats := int(monotonic() / _BEAT_SECONDS)) != self._beats:
                self._beats = beats
                self._wake()
            await asyncio.sleep(_REST_SECONDS)  # so that a burst of entries is sent together

    async def _look(self) -> None:
        """Wake the streams, if there are new entries or a link has ended."""
        async with self._looking:  # or an older look could be the last to finish
            found = await to_thread.run_sync(_standing_of, self._store)
            if found != self._now:
                self._now = found
                self._frames.clear()  # the entries in them may since have been undone
                self._wake()

    def _wake(self) -> None:
        news, self._news = self._news, asyncio.Event()
        news.set()


def _frames(seat: TableSeat, start: int, end: int, render: Render) -> bytes | None:
    """None if the campaign cannot be read, or the link has just ended. Readers then ask again."""
    try:
        entries = seat.log(last=_BATCH, after=start, before=end + 1, secrets=seat.is_gm).entries
    except (CampaignError, ForbiddenError):
        return None
    return b"".join(b"id: %d\ndata: %b\n\n" % (e.id, json.encode(render(e))) for e in entries)
