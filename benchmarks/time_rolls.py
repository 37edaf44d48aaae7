"""Library rolls beside d20. Rollwright uses the system's randomness; d20 uses `random`.

d20 builds every die whatever is read of it, so each call here reads the whole working.
"""

from itertools import count
from statistics import median
from time import perf_counter

import d20
from results import duration, judge_ratios, row, start_table

import rollwright

RUNS = 9
CALLS = 1_000
CALLS_ON_LARGE_POOLS = 20

# Each {} becomes a number that has not been used before. Both libraries read every notation.
CASES = [
    ("repeated", "1d20+5"),
    ("repeated", "2d20kh1+1d4+7"),
    ("repeated", "4d6kh3"),
    ("repeated", "2d6ro<3+4"),
    ("repeated", "6d6e6"),
    ("never seen", "1d20+{}"),
    ("never seen", "4d6kh3+1d8[fire]-{}"),
]
LARGE_POOLS = [("large pool", each) for each in ("40d6", "100d6", "200d20kh100")]
_unused = count(1)


def seconds_per_call(roll, kind, notation):
    calls = CALLS_ON_LARGE_POOLS if kind == "large pool" else CALLS
    texts = [notation.format(next(_unused)) for _ in range(calls)]
    start = perf_counter()
    for text in texts:
        str(roll(text))
    return (perf_counter() - start) / calls


def report():
    start_table("Rolls", "Roll", "Rollwright", "d20", "Ratio")
    ratios = []
    for kind, notation in CASES + LARGE_POOLS:
        runs = [
            [seconds_per_call(library.roll, kind, notation) for library in (rollwright, d20)]
            for _ in range(RUNS)
        ]
        ours, theirs = map(median, zip(*runs, strict=True))
        ratios.append(theirs / ours)
        label = f"`{notation.format('N')}`, {kind}"
        row(label, duration(ours), duration(theirs), f"{ratios[-1]:.1f}")
    print("\nLarge pools are left out of the judgement, since a table seldom rolls them.")
    return judge_ratios(ratios[: len(CASES)], mean_goal=6, least_goal=3)
