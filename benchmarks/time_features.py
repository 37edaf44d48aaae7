"""The odds of checks with features, as first calls, and a check in a campaign full of NPCs."""

import subprocess
import sys
from contextlib import ExitStack, chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from processes import ROLLWRIGHT, in_turns
from results import duration, judge_ratios, row, start_table, verdict

ROOT = Path(__file__).resolve().parent.parent
RUNS = 9
DC = 22
NPCS = 1_000
MOST_RATIO = 1.1

ROGUE = {
    "name": "Vex",
    "rules": "srd-5e",
    "species": "halfling",
    "classes": {"rogue": 11},
    "tiers": {"stealth": "proficient"},
    "modifiers": {"dexterity": 4, "intelligence": 3},
}
# The skill, the check's options, and for icepool the floor and the bonus.
CASES = {
    "Lucky": ("arcana", {}, 0, 3),
    "Lucky, with advantage": ("arcana", {"advantage": True}, 0, 3),
    "Lucky and Reliable Talent": ("stealth", {}, 10, 8),
    "Both, with disadvantage": ("stealth", {"disadvantage": True}, 10, 8),
    "Both, with advantage and a d4": ("stealth", {"advantage": True, "bonus": "d4"}, 10, 8),
}


def with_rollwright(sides):
    import rollwright

    if sides == 20:
        sheet = rollwright.parse_sheet(ROGUE)
    else:
        Path("warm-up.toml").write_text(f'extends = "srd-5e"\ncheck.die = "d{sides}"')
        other = ROGUE | {"rules": "warm-up", "modifiers": {"dexterity": -2, "intelligence": 9}}
        sheet = rollwright.parse_sheet(other, rollwright.load_ruleset("warm-up.toml"))
    return lambda skill, options, *_: rollwright.check_odds(sheet, skill, dc=DC, **options).chance


def with_notation(sides):
    import rollwright

    def chance(_, options, floor, bonus):
        least, keep = f"min{floor}" * bool(floor), "kh1" if "advantage" in options else "kl1"
        die = f"2d{sides}rs1{least}{keep}" if options else f"1d{sides}ro1{least}"
        return rollwright.odds(f"{die}+{bonus}" + "+1d4" * ("bonus" in options)).at_least(DC)

    return chance


def with_icepool(sides):
    import icepool

    def chance(_, options, floor, bonus):
        die = icepool.d(sides)
        natural = die.reroll([1], depth=1)
        if options:
            # Only one of two dice is rerolled: the first, if it shows a 1, and else the second.
            keep = icepool.highest if "advantage" in options else icepool.lowest
            first = icepool.coin(1, sides)
            natural = first.if_else(keep(die, die), keep(die.reroll([1], depth="inf"), natural))
        total = (natural.clip(floor) if floor else natural) + bonus
        return (total + icepool.d(4) if "bonus" in options else total).probability(">=", DC)

    return chance


LIBRARIES = {"rollwright": with_rollwright, "notation": with_notation, "icepool": with_icepool}


def first_call(library, name):
    warm_up, chance = LIBRARIES[library](19), LIBRARIES[library](20)
    for case in [*CASES.values()] * 5:
        warm_up(*case)
    start = perf_counter()
    answer = chance(*CASES[name])
    print(perf_counter() - start, answer)


def report_odds():
    start_table(
        "Checks with features, first call",
        "Check",
        "From a sheet",
        "From notation",
        "icepool",
        "Ratios",
    )
    ratios = []
    for name in CASES:
        times, answers = {library: [] for library in LIBRARIES}, set()
        for library in [*LIBRARIES] * RUNS:
            command = [sys.executable, __file__, library, name]
            seconds, answer = subprocess.check_output(command, text=True).split()
            times[library].append(float(seconds))
            answers.add(answer)
        if len(answers) != 1:
            sys.exit(f"The libraries disagree on {name}: {answers}")
        ours, dice_alone, theirs = map(median, times.values())
        ratios.append(theirs / ours)
        shown = map(duration, (ours, dice_alone, theirs))
        row(name, *shown, f"{ratios[-1]:.1f}; {theirs / dice_alone:.1f}")
    return judge_ratios(ratios, mean_goal=5, least_goal=5)


def report_npcs():
    import rollwright

    times = {0: [], NPCS: []}
    with ExitStack() as opened:
        campaigns = [
            opened.enter_context(rollwright.Campaign.new(str(n), "skill-points")) for n in times
        ]
        for count, campaign in zip(times, campaigns, strict=True):
            campaign.party.add(ROOT / "examples/wren.toml")
            for number in range(count):
                campaign.npcs.new(f"Guard {number}", skills={"perception": number % 7})
        for _ in range(101):
            for its_times, campaign in zip(times.values(), campaigns, strict=True):
                start = perf_counter()
                campaign.check("Wren", "stealth", dc=15)
                its_times.append(perf_counter() - start)
    check = [ROLLWRIGHT, "check", "Wren", "stealth", "--dc", "15", "--campaign"]
    commands = in_turns([[*check, str(count)] for count in times], 31)
    rows = {
        "`Campaign.check`": [*map(median, times.values())],
        "`rollwright check Wren stealth --dc 15`": [seconds for seconds, _ in commands],
    }
    start_table(None, "Work", "No NPCs", f"{NPCS:,} NPCs", "Ratio")
    for work, (none, many) in rows.items():
        row(work, duration(none), duration(many), f"{many / none:.2f}")
    worst = max(many / none for none, many in rows.values())
    return verdict(f"At most {worst:.2f} times as long (goal {MOST_RATIO})", worst <= MOST_RATIO)


def report():
    with TemporaryDirectory(dir=ROOT / "build") as folder, chdir(folder):
        return all([report_odds(), report_npcs()])


if __name__ == "__main__":
    first_call(*sys.argv[1:])
