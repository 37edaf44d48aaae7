"""Forecasts beside icepool stepping the same chain to the same accuracy."""

import sys
from statistics import median
from time import perf_counter

import icepool
from results import duration, judge_ratios, row, start_table

import rollwright

UNFINISHED = 1e-13
CASES = [(50, 6), (100, 6), (150, 2), (200, 11), (500, 6), (1_000, 6)]


def with_rollwright(total, modifier):
    return rollwright.forecast(total=total, modifier=modifier).checks.mean


def with_icepool(total, modifier):
    """Keeps only the unfinished outcomes from step to step, and adds whole dice at once."""
    d20 = icepool.d20

    def gain(natural):
        work = max(natural + modifier, 0)
        return -d20 if natural == 1 else work + d20 if natural == 20 else work

    gains = d20.map(gain)
    progress, ways, mean = icepool.Die([0]), 1, 0.0
    while (unfinished := progress.denominator() / ways) > UNFINISHED:
        mean += unfinished
        progress = (progress + gains).clip(0).truncate(max_outcome=total - 1)
        ways *= gains.denominator()
    return mean


def timed(forecast, case, runs):
    times = []
    for _ in range(runs):
        start = perf_counter()
        mean = forecast(*case)
        times.append(perf_counter() - start)
    return median(times), mean


def report():
    start_table("Forecasts", "Project", "Rollwright", "icepool", "Ratio")
    ratios = []
    for case in CASES:
        ours, our_mean = timed(with_rollwright, case, runs=51)
        theirs, their_mean = timed(with_icepool, case, runs=3)
        if abs(our_mean - their_mean) > 1e-9:
            sys.exit(f"The libraries disagree on {case}: {our_mean} and {their_mean}")
        ratios.append(theirs / ours)
        label = f"A total of {case[0]:,} at +{case[1]}"
        row(label, duration(ours), duration(theirs), f"{ratios[-1]:.0f}")
    return judge_ratios(ratios, mean_goal=200, least_goal=50)
