"""Keeps the bot connected, and says what to do when it cannot be."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from time import monotonic
from typing import Any

import discord
from anyio import to_thread
from msgspec.structs import replace

from rollwright.bot.commands import COMMANDS, GROUPS
from rollwright.bot.interactions import Desk
from rollwright.bot.relay import Relay
from rollwright.bot.slash import described
from rollwright.campaign.chat import keep_room, room_of
from rollwright.errors import CampaignError
from rollwright.hosting.host import Host

_PORTAL = "https://discord.com/developers/applications"
_NEEDED = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
_BAD_TOKEN = 4004
_LONGEST_WAIT = 300
"""So at most 288 logins a day. Discord resets the token of a bot that makes 1,000."""
_STEADY_SECONDS = 600


class _Backoff:
    """The first try is at once, and so is one that follows a long steady spell."""

    def __init__(self) -> None:
        self._next, self._last = 0, monotonic()

    async def wait(self) -> None:
        if monotonic() - self._last > _STEADY_SECONDS:
            self._next = 0
        await asyncio.sleep(self._next)
        self._next, self._last = min(2 * self._next or 1, _LONGEST_WAIT), monotonic()


class Bot:
    def __init__(self, host: Host, token: str, say: Callable[[str], None]) -> None:
        self._host, self._token, self._say = host, token, say
        self._relay = Relay(host, say)
        self.desk = Desk(host, self._relay)
        self._told = ""
        self._is_down = self._has_invited = False

    async def run(self) -> None:
        """It returns only if the token is refused. Whatever happens, the web table goes on."""
        attempts = _Backoff()
        while True:
            await attempts.wait()
            try:
                await self._connect()
            except Exception as error:  # discord.py has no one type for a failed connection
                is_closed = isinstance(error, discord.ConnectionClosed) and error.code == _BAD_TOKEN
                if is_closed or isinstance(error, discord.LoginFailure):
                    self._say(
                        f"Discord refused the token, so the bot is off. At {_PORTAL}, open your "
                        "application's Bot page and press Reset Token. Put the new one in "
                        "DISCORD_TOKEN, and start again."
                    )
                    return
                if not self._is_down:
                    self._is_down = True
                    self._say(
                        f"Discord cannot be reached ({type(error).__name__}). The web table is "
                        "running, and the bot will keep trying."
                    )

    def note_ready(self) -> None:
        if self._is_down:
            self._is_down = False
            self._say("Discord is connected again.")

    async def _connect(self) -> None:
        async with _Client(self) as client:
            await client.login(self._token)
            assert client.application is not None
            self._invite(client.application)
            await self._tell_commands(client, client.application.id)
            relaying = asyncio.create_task(self._relay.run(client))
            try:
                await client.connect(reconnect=False)  # it still resumes after a drop
            finally:
                relaying.cancel()

    def _invite(self, application: discord.AppInfo) -> None:
        if self._has_invited:
            return
        self._has_invited = True
        address = discord.utils.oauth_url(application.id, permissions=_NEEDED)
        self._say(f"To invite the bot to your Discord server, open {address}")
        if application.interactions_endpoint_url:
            self._say(
                f"Discord sends this bot's commands elsewhere, so none will arrive. At {_PORTAL}, "
                "open your application, clear Interactions Endpoint URL, and save."
            )

    async def _tell_commands(self, client: discord.Client, application: int) -> None:
        """Only when they have changed, since Discord limits how often it can be told."""
        commands: Any = described(COMMANDS, GROUPS)
        mark = sha256(json.dumps([application, commands]).encode()).hexdigest()
        if mark in (self._told, await to_thread.run_sync(self._last_told)):
            return
        try:
            await client.http.bulk_upsert_global_commands(application, commands)
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as error:  # any that it knew before will still work
            self._say(f"Discord refused the commands ({error.text}). Start again later.")
        else:
            await to_thread.run_sync(self._keep_told, mark)
        self._told = mark

    def _last_told(self) -> str:
        with suppress(CampaignError), self._host.store.reading() as state:  # there may be none yet
            return room_of(state.database).commands
        return ""

    def _keep_told(self, mark: str) -> None:
        with suppress(CampaignError), self._host.store.changing() as state:
            keep_room(state.database, replace(room_of(state.database), commands=mark))


class _Client(discord.Client):
    def __init__(self, bot: Bot) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._bot = bot

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """A new session waits its turn in `Bot.run`, since discord.py allows no long wait here."""
        if not initial:
            raise ConnectionResetError

    async def on_error(self, event_method: str, /, *args: object, **kwargs: object) -> None:
        logging.getLogger(__name__).exception("A Discord event failed.")

    async def on_connect(self) -> None:
        self._bot.note_ready()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._bot.desk.receive(interaction)
