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
from rollwright.campaign.log.reading import Entry, latest, page
from rollwright.campaign.store import Store
from rollwright.errors import CampaignError
from rollwright.hosting.seat import TableSeat
from rollwright.hosting.worker import BusyError

MOST_STREAMS = 100
"""For one link."""

_POLL_SECONDS = 0.2
_REST_SECONDS = 0.01
_BEAT_SECONDS = 10
_BATCH = 50
_MOST_REMEMBERED = 32

Render: TypeAlias = Callable[[Entry], object]


class _Audience(Struct, frozen=True):
    """Streams that are sent the same bytes."""

    is_gm: bool
    render: Render


class _Standing(Struct, frozen=True):
    """What a live table must notice about its campaign."""

    edition: object
    latest: dict[bool, int]
    """By whether it is for the GM."""
    tokens: set[str]


_Span: TypeAlias = tuple[_Audience, int, int]
"""The entries after one number, up to another."""


class Feed:
    """The campaign is read in threads, since a reader waits while a change is being saved."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._now = _Standing(None, {True: 0, False: 0}, set())
        self._beats = 0
        self._closed = False
        self._looking = asyncio.Lock()
        self._news = asyncio.Event()
        self._changed = asyncio.Event()
        self._streams: Counter[str] = Counter()
        self._audiences: Counter[_Audience] = Counter()
        self._newest: dict[_Span, bytes] = {}
        self._older: dict[_Span, asyncio.Task[bytes | None]] = {}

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
        newest = self._now.latest[seat.is_gm]
        place = newest if after is None else min(after, newest)
        return self._events(seat.link.token, _Audience(seat.is_gm, render), place, self._now)

    async def _events(
        self, token: str, audience: _Audience, place: int, opening: _Standing
    ) -> AsyncIterator[bytes]:
        beats = self._beats
        self._streams[token] += 1
        self._audiences[audience] += 1
        try:
            yield b": open\n\n"
            # In a restored campaign, a place in the old log means nothing.
            while token in self._now.tokens and self._now.edition == opening.edition:
                if self._closed:
                    return
                if place < (newest := self._now.latest[audience.is_gm]):
                    start, place = place, min(place + _BATCH, newest)
                    if (frames := await self._frames((audience, start, place))) is None:
                        return
                    yield frames
                    if place < newest:
                        await asyncio.sleep(0)  # a long catching-up must let others in
                elif beats != self._beats:
                    beats = self._beats
                    yield b": beat\n\n"
                else:
                    await self._news.wait()
        finally:
            self._streams[token] -= 1
            self._audiences[audience] -= 1

    async def _frames(self, span: _Span) -> bytes | None:
        """Streams at one place share the work. None if the campaign cannot be read just now."""
        if span in self._newest:
            return self._newest[span]
        if span not in self._older:
            if len(self._older) == _MOST_REMEMBERED:
                self._older.clear()
            self._older[span] = asyncio.create_task(to_thread.run_sync(_read, self._store, span))
        frames = await asyncio.shield(self._older[span])
        if frames is None:
            self._older.clear()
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
            audiences = [*+self._audiences]
            found, newest = await to_thread.run_sync(_news, self._store, self._now, audiences)
            if found != self._now:
                self._now, self._newest = found, newest
                self._older.clear()  # the entries in them may since have been undone
                self._wake()

    def _wake(self) -> None:
        news, self._news = self._news, asyncio.Event()
        news.set()


def _news(
    store: Store, before: _Standing, audiences: list[_Audience]
) -> tuple[_Standing, dict[_Span, bytes]]:
    """How things stand, and what streams that have kept up will want next."""
    with store.reading() as state:  # at one moment, so a revoked link gets no later entry
        numbers = {is_gm: latest(state.database, secrets=is_gm) for is_gm in (True, False)}
        now = _Standing(store.edition, numbers, working_tokens(state))
    spans = ((each, before.latest[each.is_gm], now.latest[each.is_gm]) for each in audiences)
    newest = {}
    for span in spans:
        with suppress(Exception):  # its streams will meet that themselves, and the others go on
            if 0 < span[2] - span[1] <= _BATCH and (frames := _read(store, span)) is not None:
                newest[span] = frames
    return now, newest


def _read(store: Store, span: _Span) -> bytes | None:
    audience, start, end = span
    try:
        with store.reading() as state:
            entries = page(
                state.database,
                (),
                size=_BATCH,
                secrets=audience.is_gm,
                newest=False,
                after=start,
                before=end + 1,
            )
    except CampaignError:
        return None
    return b"".join(
        b"id: %d\ndata: %b\n\n" % (e.id, json.encode(audience.render(e))) for e in entries
    )
