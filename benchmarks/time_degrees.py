"""The chance of each outcome of a pool, beside icepool's ways to the same answer.

Every call is the first for its pool, in a process that other pools have warmed up.
"""

import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from statistics import median
from time import perf_counter

from results import duration, judge_ratios, row, start_table

RUNS = 7
MEAN_GOAL, LEAST_GOAL = 5, 2
SIZES = (2, 3, 5, 8, 12, 20, 30, 40)
WARM_UPS = (4, 6, 7, 9, 10, 35)


def hits_needed(dice):
    return dice // 3 + 1


def ours(name):
    from rollwright import check_odds, load_ruleset

    rules = load_ruleset(name)
    dc = hits_needed if rules.scale.takes_dc else lambda dice: None
    return lambda dice: check_odds(dice, rules=rules, dc=dc(dice)).degrees


def glitch(hits, ones, dice):
    return "glitched-" * (2 * ones > dice) + ("success" if hits >= hits_needed(dice) else "failure")


def chances(die):
    return {name: Fraction(ways, die.denominator()) for name, ways in die.items()}


def pool_by_vectors():
    from icepool import Die, Vector

    def odds(dice):
        die = Die({Vector((1, 0)): 2, Vector((0, 1)): 1, Vector((0, 0)): 3})
        return chances((dice @ die).map(lambda hits, ones: glitch(hits, ones, dice)))

    return odds


def pool_by_ones():
    """Given the number of 1s, the other dice are a sum of their own."""
    from icepool import Die

    def odds(dice):
        ones, other, found = dice @ Die({1: 1, 0: 5}), Die({1: 2, 0: 3}), Counter()
        for count in range(dice + 1):
            passes = ((dice - count) @ other).probability(">=", hits_needed(dice))
            share = ones.probability(count)
            found[glitch(dice, count, dice)] += share * passes
            found[glitch(0, count, dice)] += share * (1 - passes)
        return found

    return odds


def highest_by_two():
    from icepool import d6

    def outcome(second, best):
        return (
            "critical"
            if second == 6
            else "success"
            if best == 6
            else "partial"
            if best > 3
            else "failure"
        )

    return lambda dice: chances(d6.pool(dice).highest(2).expand().map(outcome))


def highest_by_sum():
    """The faces are given values such that the sum of the best two tells the outcome."""
    from icepool import Die

    def outcome(total):
        return (
            "critical"
            if total == 20
            else "success"
            if total >= 10
            else "partial"
            if total
            else "failure"
        )

    return lambda dice: chances(Die({0: 3, 1: 2, 10: 1}).highest(dice, 2).map(outcome))


WAYS = {
    "success-pool": [lambda: ours("success-pool"), pool_by_vectors, pool_by_ones],
    "highest-d6": [lambda: ours("highest-d6"), highest_by_two, highest_by_sum],
}


def first_calls(odds):
    for dice in WARM_UPS:
        odds(dice)
    for dice in SIZES:
        start = perf_counter()
        found = odds(dice)
        seconds = perf_counter() - start
        yield seconds, sorted((name, str(chance)) for name, chance in found.items() if chance)


def report():
    start_table("The outcomes of a pool", "Pool", "Rollwright", "icepool, at its best", "Ratio")
    ratios = []
    for game, ways in WAYS.items():
        commands = [[sys.executable, __file__, game, str(way)] for way in range(len(ways))]
        runs = [
            [json.loads(subprocess.check_output(each)) for each in commands] for _ in range(RUNS)
        ]
        for at, dice in enumerate(SIZES):
            if len({str(way[at][1]) for way in runs[0]}) != 1:
                sys.exit(f"The libraries disagree on {game} with {dice} dice.")
            own, *peers = (median(run[way][at][0] for run in runs) for way in range(len(ways)))
            ratios.append(min(peers) / own)
            row(f"{game}, {dice} dice", duration(own), duration(min(peers)), f"{ratios[-1]:.1f}")
    return judge_ratios(ratios, MEAN_GOAL, LEAST_GOAL)


if __name__ == "__main__":
    print(json.dumps([*first_calls(WAYS[sys.argv[1]][int(sys.argv[2])]())]))
