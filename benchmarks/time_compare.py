"""A full comparison grid beside an icepool script that makes the same one."""

import subprocess
import sys
from functools import cache
from hashlib import sha256
from statistics import median
from time import perf_counter

from results import duration, row, start_table, verdict

RUNS = 7
GOAL = 3
MODIFIER = 3
LEVELS, DCS = range(1, 21), range(1, 41)
RULESETS = ("proficiency-dice", "d20-plus", "skill-points", "srd-5e")


def with_rollwright():
    from rollwright import compare, load_ruleset

    rulesets = [*map(load_ruleset, RULESETS)]
    start = perf_counter()
    rows = compare(*rulesets, level=LEVELS, dc=DCS, modifier=MODIFIER).rows
    seconds = perf_counter() - start
    return seconds, [(r.rules, r.tier, r.level, r.dc, r.mean, r.chance) for r in rows]


def with_icepool():
    """One die for each tier and level. Equal dice are worked out only once."""
    from icepool import d, d10, d20

    def figures(build, *arguments):
        die = build(*arguments)
        return float(die.mean()), [float(die.probability(">=", dc)) for dc in DCS]

    def flat(bonus):
        return d20 + bonus

    def pool(times, dice):
        return d20 + times * (d10.highest(dice) if times > 0 else d10.lowest(dice))

    def aptitude(sides):
        return d20 + MODIFIER + d(sides)

    def checks(level):
        step, bonus = min((level - 1) // 4, 3), (level - 1) // 4 + 2
        for tier, times in (("inept", -1), ("proficient", 1), ("expert", 2)):
            yield "proficiency-dice", tier, pool, times, step + 1
        yield "proficiency-dice", "untrained", flat, 0
        yield "d20-plus", "incompetent", d20.lowest, 2
        yield "d20-plus", "average", flat, 0
        yield "d20-plus", "competent", flat, MODIFIER
        yield "d20-plus", "adept", aptitude, 4 + 2 * step
        for points in range(bonus + 1):
            yield "skill-points", f"points-{points}", flat, MODIFIER + points
        for points in range(1, bonus + 1):
            yield "skill-points", f"expertise-{points}", flat, MODIFIER + 2 * points
        for times, tier in enumerate(("untrained", "proficient", "expertise")):
            yield "srd-5e", tier, flat, MODIFIER + times * bonus

    start = perf_counter()
    figures_of, rows = cache(figures), []
    for level in LEVELS:
        for rules, tier, *die in checks(level):
            mean, chances = figures_of(*die)
            rows += [(rules, tier, level, dc, mean, p) for dc, p in zip(DCS, chances, strict=True)]
    return perf_counter() - start, rows


LIBRARIES = {"rollwright": with_rollwright, "icepool": with_icepool}


def report():
    start_table("A comparison grid", "Grid", "Rollwright", "icepool, memoised", "Ratio")
    times, grids = [], set()
    for library in LIBRARIES:
        command = [sys.executable, __file__, library]
        runs = [subprocess.check_output(command, text=True).split() for _ in range(RUNS)]
        times.append(median(float(seconds) for seconds, *_ in runs))
        grids |= {tuple(grid) for _, *grid in runs}
    if len(grids) != 1:
        sys.exit("The libraries disagree on the grid.")
    ours, theirs = times
    ratio = theirs / ours
    row(f"{int(grids.pop()[0]):,} rows", duration(ours), duration(theirs), f"{ratio:.1f}")
    return verdict(f"{ratio:.1f} times as fast (goal {GOAL})", ratio >= GOAL)


if __name__ == "__main__":
    seconds, rows = LIBRARIES[sys.argv[1]]()
    print(seconds, len(rows), sha256(repr(sorted(rows)).encode()).hexdigest())
