"""A whole `check` process, odds included, beside a one-line d20 script."""

import sys
from pathlib import Path

from processes import ROLLWRIGHT, in_turns
from results import duration, row, start_table, verdict

RUNS = 31
MOST_MEGABYTES = 60
EXAMPLES = Path(__file__).resolve().parent.parent / "examples"

CHECKS = ["wren.toml stealth --dc 15", "pat.toml balance --dc 18 --advantage --bonus d4 --json"]
ONE_LINER = "import d20; print(d20.roll('1d20+6'))"


def report():
    start_table("A whole process", "Command", "Time", "Memory")
    commands = {f'python -c "{ONE_LINER}"': [sys.executable, "-c", ONE_LINER]}
    for check in CHECKS:
        sheet, *rest = check.split()
        commands[f"rollwright check {check}"] = [ROLLWRIGHT, "check", EXAMPLES / sheet, *rest]
    results = in_turns(commands.values(), RUNS)
    for label, (seconds, megabytes) in zip(commands, results, strict=True):
        row(f"`{label}`", duration(seconds), f"{megabytes:.0f} MB")
    (peer_seconds, _), *ours = results
    ratio = max(seconds for seconds, _ in ours) / peer_seconds
    memory = max(megabytes for _, megabytes in ours)
    return verdict(
        f"At most {ratio:.2f} of the script's time (goal 1), in {memory:.0f} MB "
        f"(goal {MOST_MEGABYTES})",
        ratio <= 1 and memory < MOST_MEGABYTES,
    )
