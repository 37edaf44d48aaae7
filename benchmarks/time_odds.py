"""Exact odds: build the distribution, then read the chance of meeting a DC.

Each timing is a first call in a process of its own, so no library has a cache to draw on. Every
library first warms up on dice of other sizes.
"""

import subprocess
import sys
from fractions import Fraction
from statistics import geometric_mean, median
from time import perf_counter

from results import duration, row, start_table, verdict

RUNS = 7
PATIENCE = 5
CHECK_SIZED = 4
"""How many of the first cases are of the size that a table rolls for a check."""

# The notation, the DC, and the same roll for a peer, built from `dice(count, sides, keep)`.
CASES = {
    "1d20+5": (15, lambda dice: dice(1, 20) + 5),
    "2d20kh1+5": (15, lambda dice: dice(2, 20, 1) + 5),
    "1d20+3+1d6+1d8-1d4": (18, lambda dice: dice(1, 20) + 3 + dice(1, 6) + dice(1, 8) - dice(1, 4)),
    "1d20+2*3d10kh1": (20, lambda dice: dice(1, 20) + 2 * dice(3, 10, 1)),
    "4d6kh3": (15, lambda dice: dice(4, 6, 3)),
    "8d6": (28, lambda dice: dice(8, 6)),
    "20d6": (70, lambda dice: dice(20, 6)),
    "100d6": (350, lambda dice: dice(100, 6)),
    "100d20": (1050, lambda dice: dice(100, 20)),
    "300d6": (1050, lambda dice: dice(300, 6)),
    "10d10kh5": (40, lambda dice: dice(10, 10, 5)),
    "20d20kh10": (150, lambda dice: dice(20, 20, 10)),
    "100d10kh50": (400, lambda dice: dice(100, 10, 50)),
    "200d6kh100": (500, lambda dice: dice(200, 6, 100)),
}
WARM_UP = (
    "1d7+2*3d9kh1+5d3kh2+4d5-1d11+2",
    (
        30,
        lambda dice: dice(1, 7) + 2 * dice(3, 9, 1) + dice(5, 3, 2) + dice(4, 5) - dice(1, 11) + 2,
    ),
)


def with_rollwright():
    import rollwright

    return lambda notation, build, dc: rollwright.odds(notation).at_least(dc)


def with_icepool():
    import icepool

    def dice(count, sides, keep=None):
        die = icepool.d(sides)
        return die.highest(count, keep) if keep else die if count == 1 else count @ die

    return lambda notation, build, dc: build(dice).probability(">=", dc)


def with_dyce():
    from dyce import H, P

    def dice(count, sides, keep=None):
        if keep:
            return (count @ P(sides)).at(slice(-keep, None))
        return H(sides) if count == 1 else count @ H(sides)

    def chance(notation, build, dc):
        totals = build(dice)
        return Fraction(sum(ways for total, ways in totals.items() if total >= dc), totals.total)

    return chance


LIBRARIES = {"rollwright": with_rollwright, "icepool": with_icepool, "dyce": with_dyce}


def first_call(library, notation):
    chance = LIBRARIES[library]()
    for text, (dc, build) in [*[WARM_UP] * 20, (notation, CASES[notation])]:
        start = perf_counter()
        answer = chance(text, build, dc)
        seconds = perf_counter() - start
    print(seconds, answer)


def timed(library, notation):
    """The median time and the answer, or (None, None) if the library takes too long."""
    command = [sys.executable, "-W", "ignore", __file__, library, notation]
    times = []
    while len(times) < RUNS and sum(times) < PATIENCE / 5:
        try:
            seconds, answer = subprocess.check_output(command, text=True, timeout=PATIENCE).split()
        except subprocess.TimeoutExpired:
            return None, None
        times.append(float(seconds))
    return median(times), answer


def report():
    start_table("Exact odds, first call", "Roll", "Rollwright", "icepool", "dyce", "Ratio")
    ratios = []
    for notation in CASES:
        times, answers = zip(*(timed(library, notation) for library in LIBRARIES), strict=True)
        if len(set(answers) - {None}) != 1:
            sys.exit(f"The libraries disagree on {notation}: {answers}")
        ratios.append(min(seconds or PATIENCE for seconds in times[1:]) / times[0])
        shown = (duration(seconds) if seconds else f"over {PATIENCE} s" for seconds in times)
        row(f"`{notation}`", *shown, f"{ratios[-1]:.1f}")
    small = ratios[:CHECK_SIZED]
    return verdict(
        f"Check-sized rolls: geometric mean {geometric_mean(small):.1f}, least {min(small):.1f} "
        f"(goal 3). All sizes: geometric mean {geometric_mean(ratios):.1f} (goal 35)",
        min(small) >= 3 and geometric_mean(ratios) >= 35,
    )


if __name__ == "__main__":
    first_call(*sys.argv[1:])
