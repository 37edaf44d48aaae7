"""Commands that need no campaign, from small input up to the limits, and past them."""

import os
import shlex
from contextlib import chdir
from pathlib import Path
from shutil import copytree
from statistics import median
from tempfile import TemporaryDirectory

from processes import ROLLWRIGHT, run
from results import duration, row, start_table, verdict

ROOT = Path(__file__).resolve().parent.parent
MEGABYTE = 2**20
LONG = {
    "LONGEST": "1d20+" * 199 + "12345",
    "DEEPEST": "(" * 50 + "d6" + ")" * 50,
    "TOO-LONG": "1+" * 50_000 + "1",
    "TOO-DEEP": "(" * 400 + "1" + ")" * 400,
}
ALL_RULES = "d20-plus proficiency-dice skill-points srd-5e"

WITHIN = [
    *("roll 2d6", "roll LONGEST", "roll DEEPEST", "roll 10000d1000000", "roll d20 --times 100000"),
    *("odds 2d6", "odds 1000d20", "odds 100d100", "odds 100d20kh50", "odds 50d10!"),
    *("odds d1000000", "odds d1000000 --json", "odds 4d6kh3 --plot odds.png --overwrite"),
    *("forecast --total 100", "forecast --total 10000", "forecast --total 10000 --modifier -5"),
    *("price --total 100 --budget 1000", "price --duration 1year --budget 1000"),
    *("compare d20-plus srd-5e", f"compare {ALL_RULES} --level 1-20 --dc 1-40"),
    *("contest wren.toml stealth vs +2", "rules list", "rules show skill-points"),
    *("sheet show wren.toml", "check 1MB-sheet.toml stealth", "sheet show 1MB-sheet.toml"),
    *("sheet level-up 1MB-sheet.toml", "rules validate 1MB-rules.toml"),
    *("rules show 1MB-rules.toml", "compare 1MB-rules.toml"),
]
PAST = [
    *("roll TOO-LONG", "roll TOO-DEEP", "roll 999999999d6", "roll d9999999999"),
    *("roll d1000000*d1000000*d1000000*999", "roll 10000d1000rr<1000", "roll d6 --times 999999999"),
    *("odds 10000d1000000", "odds 10000d20", "odds d1000000*d1000000", "odds 1000d100kh500"),
    *("odds 1000d10!", "check wren.toml stealth --dc 15 --plus 5000d1000"),
    *("forecast --total 10001", "forecast --total 1000 --modifier -30"),
    *("forecast --total 10000 --modifier -15", "price --duration 1000years --budget 5"),
    *(f"compare {ALL_RULES} --level 1-20 --dc 1-1000", "downtime 9999years"),
    *("sheet show 4GB", "sheet show noise", "sheet show nested.toml", "sheet show 1MB-wrong.toml"),
    *("rules validate 1MB-wrong-rules.toml", "log --campaign 4GB", "log --campaign noise"),
    *("campaign import 4GB --campaign new", "campaign import noise --campaign new"),
]


def filled(name, head, line, tail=""):
    """Writes a file of just under a megabyte."""
    lines = (MEGABYTE - 100 - len(head + tail)) // len(line.format(99_999))
    Path(name).write_text(head + "".join(line.format(10_000 + n) for n in range(lines)) + tail)


def prepare():
    copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    sheet, rules = 'rules = "d20-plus"\n[attacks]\n', 'extends = "skill-points"\n[skills]\n'
    weapon, skill = 'w{} = {{ abilities = ["dex"], tier = "adept" }}\n', 's{}.abilities = ["dex"]\n'
    filled("1MB-sheet.toml", sheet, weapon)
    filled("1MB-wrong.toml", sheet, weapon, '[tiers]\nw1000x = "adept"\n')
    filled("1MB-rules.toml", rules, skill)
    filled("1MB-wrong-rules.toml", rules, skill, 'last.abilities = ["luck"]\n')
    Path("nested.toml").write_text("a = " + "[" * 500_000)
    Path("noise").write_bytes(os.urandom(5 * MEGABYTE))
    with Path("4GB").open("wb") as sparse:
        sparse.truncate(4 * 10**9)
    run([ROLLWRIGHT, "campaign", "new", "--rules", "srd-5e"])


def table(title, heading, commands, status):
    start_table(title, heading, "Time", "Memory")
    longest = 0
    for command in commands:
        words = [LONG.get(word, word) for word in shlex.split(command)]
        seconds, megabytes = zip(
            *(run([ROLLWRIGHT, *words], status) for _ in range(3)), strict=True
        )
        longest = max(longest, median(seconds))
        shown = command.replace(ALL_RULES, "ALL-FOUR")
        row(f"`{shown}`", duration(median(seconds)), f"{max(megabytes):.0f} MB")
    return longest


def report():
    with TemporaryDirectory(dir=ROOT / "build") as folder, chdir(folder):
        prepare()
        table("Up to the limits, and past them", "Works", WITHIN, 0)
        longest = table(None, "Is refused", PAST, 1)
    return verdict(f"The slowest refusal takes {duration(longest)} (goal 1 s)", longest < 1)
