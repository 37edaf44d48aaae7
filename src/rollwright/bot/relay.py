"""Posts the log's open entries to the table's channel, once and in order."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import Any

import discord
from anyio import to_thread

from rollwright.bot import backlog
from rollwright.bot.backlog import Delivery
from rollwright.bot.sending import UNREACHED, parts_of
from rollwright.campaign.chat import PERMISSIONS
from rollwright.errors import CampaignError
from rollwright.hosting.host import Host

_POLL_SECONDS = 0.2
_LONGEST_WAIT = 30
_NONCE_LETTERS = 25
_BAD_REQUEST = 400
_CANNOT_POST = (
    f"The bot cannot post in the table's channel, so rolls are waiting. Give it {PERMISSIONS} "
    "there, or have the GM use /table in another channel."
)


class Relay:
    def __init__(self, host: Host, say: Callable[[str], None]) -> None:
        self._host, self._say = host, say
        self._woken = asyncio.Event()
        self._rested = asyncio.Event()
        self.replying: set[asyncio.Task[None]] = set()
        """The public reply that is on its way, if one is. Later entries wait for it."""
        self.trouble: str | None = None
        """What someone must put right before anything can be posted."""

    def wake(self) -> None:
        self._woken.set()

    async def caught_up(self, seconds: float) -> None:
        """It waits no longer than so many `seconds`."""
        self._rested.clear()
        self.wake()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._rested.wait(), seconds)

    async def replied(self, seconds: float | None = None) -> None:
        if replying := {*self.replying}:
            await asyncio.wait(replying, timeout=seconds)

    async def run(self, client: discord.Client) -> None:
        wait = _POLL_SECONDS
        while True:
            self._woken.clear()
            try:
                await self._catch_up(client)
                wait, self.trouble = _POLL_SECONDS, None
            except Exception as error:
                if not isinstance(error, (*UNREACHED, CampaignError)):
                    logging.getLogger(__name__).exception("Posting to Discord failed.")
                wait = min(2 * max(wait, 0.5), _LONGEST_WAIT)
                if isinstance(error, discord.Forbidden | discord.NotFound) and not self.trouble:
                    self.trouble = _CANNOT_POST
                    self._say(_CANNOT_POST)
                self._rested.set()
                await asyncio.sleep(wait)  # a busy table must not cut this short
            else:
                if not self._woken.is_set():
                    self._rested.set()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), wait)

    async def _catch_up(self, client: discord.Client) -> None:
        while await to_thread.run_sync(self._is_waiting):
            await self.replied()
            delivery = await to_thread.run_sync(backlog.next_delivery, self._host.store)
            if delivery and not self.replying:  # if that reply fails, its entries come first
                message_id = await self._posted(client, delivery)
                await to_thread.run_sync(backlog.delivered, self._host.store, delivery, message_id)

    async def _posted(self, client: discord.Client, delivery: Delivery) -> int | None:
        """A message that Discord will never take must not hold up the rest."""
        try:
            return await _deliver(client, delivery)
        except discord.HTTPException as error:
            if error.status != _BAD_REQUEST:
                raise
            self._say(f"Discord refused a message ({error.text}). The web table has what it said.")
            return backlog.UNPOSTED

    def _is_waiting(self) -> bool:
        return self._host.has_campaign and backlog.is_waiting(self._host.store)


async def _deliver(client: discord.Client, delivery: Delivery) -> int | None:
    """It gives the last message, or None for a card that someone has deleted."""
    channel = client.get_partial_messageable(delivery.room.channel or 0)
    if delivery.editing:
        try:
            parts: dict[str, Any] = {"view": None} | parts_of(delivery.messages[0])
            await channel.get_partial_message(delivery.editing).edit(**parts)
        except discord.NotFound:
            return None
        return delivery.editing
    for place, message in enumerate(delivery.messages):
        nonce = sha256(f"{delivery.nonce} {place}".encode()).hexdigest()[:_NONCE_LETTERS]
        sent = await channel.send(**parts_of(message), nonce=nonce, suppress_embeds=True)
    return sent.id
