"""Everyday commands as whole processes, beside a one-line d20 script."""

import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import ROLLWRIGHT, in_turns
from results import duration, row, start_table, verdict

from rollwright import Campaign

RUNS = 21
ROOT = Path(__file__).resolve().parent.parent
ONE_LINER = "import d20; print(d20.roll('1d20+6'))"
GOALS = {
    "roll 1d20+6": 0.5,
    "check wren.toml stealth --dc 15": 0.7,
    "check Wren stealth --dc 15": 0.8,
    "log": 0.8,
    "sheet show Wren": 0.8,
    "forecast --total 100": 1.2,
    "project show map": 1.2,
}
"""The most that each may take, as a share of the script's time."""


def report():
    start_table("A whole command", "Command", "Time", "Memory", "Share", "Goal")
    with TemporaryDirectory(dir=ROOT / "build") as folder, chdir(folder):
        shutil.copy(ROOT / "examples" / "wren.toml", folder)
        with Campaign.new("campaign.rollwright", "skill-points") as campaign:
            campaign.party.add("wren.toml")
            campaign.projects.new("map", who="Wren", check="history", total=100)
        commands = [[ROLLWRIGHT, *each.split()] for each in GOALS]
        (script, memory), *ours = in_turns([[sys.executable, "-c", ONE_LINER], *commands], RUNS)
    row("The d20 script", duration(script), f"{memory:.0f} MB", "1", "")
    met = 0
    for (command, goal), (seconds, megabytes) in zip(GOALS.items(), ours, strict=True):
        share = seconds / script
        row(f"`{command}`", duration(seconds), f"{megabytes:.0f} MB", f"{share:.2f}", str(goal))
        met += share <= goal
    return verdict(f"{met} of {len(GOALS)} are within their goals", met == len(GOALS))
