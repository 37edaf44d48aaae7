"""Answers each interaction once, and within Discord's three seconds."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import Any, NamedTuple

import discord
from anyio import to_thread
from msgspec.structs import replace

from rollwright.actions.action import Action
from rollwright.bot import answers, backlog
from rollwright.bot.answers import Asked, Response
from rollwright.bot.commands import COMMANDS
from rollwright.bot.messages import Message
from rollwright.bot.relay import Relay
from rollwright.bot.sending import UNREACHED, parts_of
from rollwright.bot.suggesting import suggestions
from rollwright.errors import LimitError, NotAllowedError, RollwrightError
from rollwright.files.contents import FileContents
from rollwright.hosting.host import Host
from rollwright.hosting.limits import MOST_IMPORT_BYTES, size_text
from rollwright.hosting.seat import TableSeat

_PATIENCE_SECONDS = 1.2
_CATCHING_UP_SECONDS = 0.7
"""A reply can be public only once the channel has all that came before it."""
_MOST_REMEMBERED = 10_000
_SUBCOMMAND = 1
_FAULT = "Something went wrong in Rollwright itself. The window that runs it has the details."


class _Visibility:
    """The first response fixes who sees the reply, so whoever asks first decides it for good."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._is_public: bool | None = None

    def settle(self, is_public: bool) -> bool:
        """Whether the reply is public."""
        with self._lock:
            if self._is_public is None:
                self._is_public = is_public
            return self._is_public


class _Unfinished(NamedTuple):
    """What must wait: for a file, for the worker, or for the channel to catch up."""

    seat: TableSeat | None
    action: Action[Any] | None = None


class Desk:
    def __init__(self, host: Host, relay: Relay) -> None:
        self._host, self._relay = host, relay
        self._seen: OrderedDict[int, None] = OrderedDict()

    async def receive(self, interaction: discord.Interaction) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen.popitem(last=False)
        asked, focused = _read(interaction)
        if focused:
            await self._suggest(interaction, asked, focused)
        else:
            await self._answer(interaction, asked)

    async def _suggest(self, interaction: discord.Interaction, asked: Asked, focused: str) -> None:
        """There is no way to defer these, so a busy campaign suggests nothing."""
        names: list[str] = []
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                find = partial(suggestions, self._host, asked, focused)
                names = await to_thread.run_sync(find, abandon_on_cancel=True)
        choices = [discord.app_commands.Choice(name=each, value=each) for each in names]
        with suppress(*UNREACHED):
            await interaction.response.autocomplete(choices)

    async def _answer(self, interaction: discord.Interaction, asked: Asked) -> None:
        visibility, task = _Visibility(), asyncio.current_task()
        assert task is not None

        def go_public() -> bool:
            """It is called within a change to the campaign, and so by one thread at a time."""
            if is_public := visibility.settle(not self._relay.replying):
                self._relay.replying.add(task)
            return is_public

        work = asyncio.create_task(self._response(interaction, asked, go_public))
        try:
            if not (await asyncio.wait([work], timeout=_PATIENCE_SECONDS))[0]:
                with suppress(*UNREACHED):
                    await interaction.response.defer(
                        ephemeral=not visibility.settle(False), thinking=True
                    )
            if response := await work:
                await self._send(interaction, response)
        finally:
            self._relay.replying.discard(task)
        self._host.notice_change()
        if response and not response.is_public:
            self._relay.wake()

    async def _response(
        self, interaction: discord.Interaction, asked: Asked, go_public: Callable[[], bool]
    ) -> Response | None:
        try:
            if asked.button is None and asked.command not in COMMANDS:
                raise NotAllowedError("That command is from another version. Reload Discord.")
            await self._relay.replied(_CATCHING_UP_SECONDS)
            step = await to_thread.run_sync(self._begin, asked, go_public)
            if not isinstance(step, _Unfinished):
                return step
            return await self._finish(interaction, asked, step, go_public)
        except RollwrightError as error:
            return answers.refusal(error, asked)
        except Exception:
            logging.getLogger(__name__).exception("A Discord command failed.")
            return Response([Message(_FAULT)])

    def _begin(self, asked: Asked, go_public: Callable[[], bool]) -> Response | _Unfinished | None:
        """Most commands need only this one turn in a thread."""
        seat, is_behind = answers.seat_of(self._host, asked)
        if seat is None:
            return _Unfinished(None) if asked.command == "odds" else answers.for_a_stranger(asked)
        if "file" in asked.given:
            return _Unfinished(seat)
        action = answers.action_of(self._host, asked, seat)
        if action.is_slow or (action.changes_campaign and is_behind):
            return _Unfinished(seat, action)
        if action.changes_campaign:
            return answers.change(self._host, seat, action, asked, go_public)
        step = answers.look(seat, action, asked.command)
        return _Unfinished(seat, step) if isinstance(step, Action) else step

    async def _finish(
        self,
        interaction: discord.Interaction,
        asked: Asked,
        begun: _Unfinished,
        go_public: Callable[[], bool],
    ) -> Response | None:
        host, (seat, step) = self._host, begun
        if seat is None:
            return await host.worker.run_for(None, answers.for_a_stranger, asked)
        if step is None:
            step = answers.action_of(host, await _with_files(interaction, asked), seat)
        if step.is_slow:
            looked = await host.worker.run(answers.look, seat, step, asked.command)
            if isinstance(looked, Response):
                return looked
            step = looked
        await self._relay.caught_up(_CATCHING_UP_SECONDS)
        return await to_thread.run_sync(answers.change, host, seat, step, asked, go_public)

    async def _send(self, interaction: discord.Interaction, response: Response) -> None:
        first, *more = response.messages
        if self._relay.trouble and not response.is_public:
            more.append(Message(self._relay.trouble))
        options: dict[str, Any] = {"ephemeral": not response.is_public, "suppress_embeds": True}
        unsent = response.claimed
        try:
            with suppress(*UNREACHED):
                await _reply_with(interaction, first, options)
                unsent = None
                for message in more:
                    await interaction.followup.send(**parts_of(message), **options)
        finally:
            if unsent:  # not in a thread, since this must also happen as the bot stops
                backlog.not_shown(self._host.store, unsent)


async def _reply_with(
    interaction: discord.Interaction, message: Message, options: dict[str, Any]
) -> None:
    """If Discord's answer is lost, an edit succeeds only when the response did arrive."""
    if not interaction.response.is_done():
        with suppress(*UNREACHED):
            await interaction.response.send_message(**parts_of(message), **options)
            return
    await interaction.edit_original_response(**parts_of(message))


def _read(interaction: discord.Interaction) -> tuple[Asked, str | None]:
    """With the option that is being typed, if this asks for suggestions."""
    data: Any = interaction.data or {}
    name, options = data.get("name"), data.get("options", [])
    if options and options[0]["type"] == _SUBCOMMAND:
        name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
    given = {each["name"]: each["value"] for each in options}
    if "member" in given:
        given["member"] = int(given["member"])
    allowed, channel = interaction.app_permissions, interaction.channel_id
    is_thread = isinstance(interaction.channel, discord.Thread)
    can_send = allowed.send_messages_in_threads if is_thread else allowed.send_messages
    can_post = bool(interaction.guild_id) and allowed.view_channel and can_send
    asked = Asked(
        interaction.id, interaction.user.id, channel, can_post, name, given, data.get("custom_id")
    )
    return asked, next((each["name"] for each in options if each.get("focused")), None)


async def _with_files(interaction: discord.Interaction, asked: Asked) -> Asked:
    """An attachment's address soon expires, so it is read at once and never kept."""
    data: Any = interaction.data
    file = data["resolved"]["attachments"][str(asked.given["file"])]
    if file["size"] > MOST_IMPORT_BYTES:
        limit = size_text(MOST_IMPORT_BYTES)
        raise LimitError(f"A file can have up to {limit}. Send a smaller one.")
    try:
        content = await interaction.client.http.get_from_cdn(file["url"])
    except UNREACHED:
        raise NotAllowedError("Discord would not hand over that file. Attach it again.") from None
    return replace(asked, given={**asked.given, "file": [FileContents(file["filename"], content)]})
