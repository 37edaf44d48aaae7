"""The least that a bot can do for a check: one discord.py command that commits one row."""

import os
import sqlite3
import sys
from random import randint

import discord
from on_loopback import use_fake

use_fake(sys.argv[1])
database = sqlite3.connect(sys.argv[2])
database.execute("PRAGMA synchronous = EXTRA")
database.execute("CREATE TABLE rolls (total)")
client = discord.Client(
    intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
)
tree = discord.app_commands.CommandTree(client)
client.setup_hook = tree.sync


@tree.command(description="Make a check.")
async def check(interaction: discord.Interaction, skill: str, dc: str) -> None:
    total = randint(1, 20)
    with database:
        database.execute("INSERT INTO rolls VALUES (?)", (total,))
    await interaction.response.send_message(f"{skill}: {total} against DC {dc}")


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
