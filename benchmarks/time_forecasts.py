"""Forecasts beside a script: icepool gives one check's gains, and a NumPy loop adds them up."""

import sys
from statistics import median
from time import perf_counter

import icepool
import numpy as np
from results import duration, judge_ratios, row, start_table

import rollwright

RUNS = 31
MEAN_GOAL, LEAST_GOAL = 3, 2
UNFINISHED = 1e-13
CASES = [(60, 6), (100, 6), (150, 2), (300, 11), (1_000, 6), (4_000, 8)]


def with_rollwright(total, modifier):
    return rollwright.forecast(total=total, modifier=modifier).checks.mean


def with_numpy(total, modifier):
    d20 = icepool.d20

    def gain(natural):
        work = max(natural + modifier, 0)
        return -d20 if natural == 1 else work + d20 if natural == 20 else work

    gains = d20.map(gain)
    least = gains.min_outcome()
    step = np.zeros(gains.max_outcome() - least + 1)
    step[np.array(gains.outcomes()) - least] = np.array(gains.quantities()) / gains.denominator()
    progress, mean = np.ones(1), 0.0
    while (unfinished := progress.sum()) > UNFINISHED:
        mean += unfinished
        spread = np.convolve(progress, step)
        progress = spread[-least : total - least]
        progress[0] += spread[:-least].sum()
    return mean


def timed(forecast, case):
    start = perf_counter()
    forecast(*case)
    return perf_counter() - start


def report():
    start_table("Forecasts", "Project", "Rollwright", "icepool and NumPy", "Ratio")
    ratios, both = [], (with_rollwright, with_numpy)
    for case in CASES:
        if abs(with_rollwright(*case) - with_numpy(*case)) > 1e-9:
            sys.exit(f"The two disagree on {case}.")
        runs = [[timed(forecast, case) for forecast in both] for _ in range(RUNS)]
        ours, theirs = map(median, zip(*runs, strict=True))
        ratios.append(theirs / ours)
        label = f"A total of {case[0]:,} at +{case[1]}"
        row(label, duration(ours), duration(theirs), f"{ratios[-1]:.1f}")
    return judge_ratios(ratios, MEAN_GOAL, LEAST_GOAL)
