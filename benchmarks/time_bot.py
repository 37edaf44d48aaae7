"""A check on Discord, from the command to its reply, beside a bare discord.py command."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from processes import running
from results import duration, row, start_table, timed, verdict

from rollwright import Campaign

ROOT = Path(__file__).resolve().parent.parent
FAKE = ROOT / "tests" / "bot"
ROUNDS, CHECKS = 7, 50
GOAL = 2
GM, WREN = 1, 2


def report():
    sys.path.insert(0, str(FAKE))
    from fake_discord import TOKEN, FakeDiscord

    os.environ |= {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(FAKE)}
    with ExitStack() as held:
        folder = Path(held.enter_context(TemporaryDirectory(dir=ROOT / "build")))
        ours, bare = (held.enter_context(FakeDiscord()) for _ in range(2))
        with Campaign.new(folder / "campaign", "skill-points") as campaign:
            campaign.party.add(ROOT / "examples" / "wren.toml")
        serve = ["serve", "--discord", "--port", "0", "--json", "--campaign", folder / "campaign"]
        table = held.enter_context(
            running(sys.executable, FAKE / "on_loopback.py", str(ours.port), *serve)
        )
        script = Path(__file__).with_name("bare_bot.py")
        peer = held.enter_context(
            subprocess.Popen([sys.executable, script, str(bare.port), folder / "bare"])
        )
        held.callback(peer.kill)
        for fake in (ours, bare):
            fake.until(lambda fake=fake: fake.is_connected)
        ours.ask(GM, "join", link=table["gm"]["link"])
        ours.ask(WREN, "join", link=table["players"]["Wren"]["link"])
        rounds = [
            [
                timed(fake.ask, WREN, "check", skill="stealth", dc=15, runs=CHECKS)
                for fake in (ours, bare)
            ]
            for _ in range(ROUNDS)
        ]
        if ours.faults or len(ours.seen_by(None)) != ROUNDS * CHECKS:
            sys.exit("The bot did not answer every check in the channel.")
    own, theirs = map(median, zip(*rounds, strict=True))
    start_table("A check on Discord", "Command", "Rollwright", "Bare discord.py", "Ratio")
    row("`/check`", duration(own), duration(theirs), f"{own / theirs:.2f}")
    return verdict(f"It takes {own / theirs:.2f} times as long (goal {GOAL})", own / theirs <= GOAL)
