"""A real `rollwright serve --discord`, with the fake in Discord's place."""

from pathlib import Path
from threading import Timer

from fake_discord import PATIENCE
from running import Table

GM, WREN, BRANN, STRANGER = 1, 2, 3, 4


class Hosted(Table):
    def __init__(self, discord, *options):
        self.discord = discord
        program = (str(Path(__file__).with_name("on_loopback.py")), str(discord.port))
        super().__init__("serve", "--discord", *options, program=program)

    def __exit__(self, *_):
        self._open.close()
        assert self.stop() == ""
        assert self.discord.faults == []

    def said(self):
        """The next thing that it tells the GM. If that never comes, the test fails."""
        (deadline := Timer(PATIENCE, self.process.kill)).start()
        try:
            return self.process.stderr.readline()
        finally:
            deadline.cancel()

    def connected(self):
        assert "To invite the bot" in self.said()
        self.discord.until(lambda: self.discord.is_connected)
        return self

    def restart(self):
        assert self.stop() == ""
        self.discord.until(lambda: not self.discord.is_connected)
        self.start()
        self.connected()

    def seat(self, **members):
        for who, member in members.items():
            assert "is seated" in self.discord.ask(member, "join", link=self.link(who)["link"]).text
