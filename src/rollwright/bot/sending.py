"""How a message is handed to discord.py."""

from typing import Any

import aiohttp
import discord

from rollwright.bot.messages import Message

UNREACHED = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
"""All that can go wrong on the way to Discord."""


def parts_of(message: Message) -> dict[str, Any]:
    view = discord.ui.View(timeout=None)
    for each in message.buttons:
        style = discord.ButtonStyle.primary if each.is_main else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=each.label, custom_id=each.code, style=style))
    view.stop()  # or discord.py would keep it for good; a press is known by its code alone
    return {"content": message.text, "view": view} if message.buttons else {"content": message.text}
