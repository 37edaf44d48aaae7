"""The main job: a check or a contest from a sheet, with its verdict, its working and its chance.

The peer rolls with d20, and works out the chance with dyce. It is handed the dice and the numbers.
"""

import sys
from fractions import Fraction
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter

import d20
from dyce import H, P
from results import duration, judge_ratios, row, start_table

from rollwright import Attempt, check, contest, load_sheet

RUNS, CALLS = 9, 300
MEAN_GOAL, LEAST_GOAL = 4, 2
EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
WREN, BRANN, PAT = (load_sheet(EXAMPLES / f"{name}.toml") for name in ("wren", "brann", "pat"))
D20, D6, D4 = H(20), H(6), H(4)
BEST_OF_TWO = (2 @ P(D20)).at(-1)
_unused = count(1)


def ours(sheet, skill, **options):
    def make(dc, plus):
        made = check(sheet, skill, dc=dc, plus=plus, **options)
        return made.chance, made.success, [term.working for term in made.terms]

    return make


def theirs(dice, bonus, odds):
    def make(dc, plus):
        added = bonus + (plus or 0)
        roll, totals = d20.roll(f"{dice}+{added}"), odds(added)
        return at_least(totals, dc), roll.total >= dc, str(roll)

    return make


def at_least(totals, dc):
    return Fraction(sum(ways for total, ways in totals.items() if total >= dc), totals.total)


def our_contest(_, plus):
    held = contest(Attempt(WREN, "stealth", plus=plus), Attempt(BRANN, "perception"))
    working = [term.working for each in held.checks for term in each.terms]
    return held.chances.first, held.outcome, working


def their_contest(_, plus):
    added = 6 + (plus or 0)
    first, second = d20.roll(f"1d20+{added}"), d20.roll("1d20+1")
    lead = (D20 + added) - (D20 + 1)
    return at_least(lead, 1), first.total > second.total, [str(first), str(second)]


CHECKS = {
    "A plain check": (ours(WREN, "stealth"), theirs("1d20", 6, lambda added: D20 + added)),
    "With advantage and a d4": (
        ours(WREN, "stealth", advantage=True, bonus="d4"),
        theirs("2d20kh1+1d4", 6, lambda added: BEST_OF_TWO + D4 + added),
    ),
    "With an Aptitude Die": (
        ours(PAT, "balance"),
        theirs("1d20+1d6", 3, lambda added: D20 + D6 + added),
    ),
    "A contest": (our_contest, their_contest),
}
KINDS = {
    "repeated": lambda _: (15, None),
    "another DC": lambda call: (5 + call % 26, None),
    "a bonus never seen": lambda _: (15, next(_unused)),
}


def seconds_per_call(make, kind):
    asked = [*map(KINDS[kind], range(CALLS))]
    start = perf_counter()
    for dc, plus in asked:
        make(dc, plus)
    return (perf_counter() - start) / CALLS


def report():
    start_table("Checks and contests", "Work", "Rollwright", "d20 and dyce", "Ratio")
    ratios = []
    for name, makers in CHECKS.items():
        if len({make(17, 1)[0] for make in makers}) != 1:
            sys.exit(f"The libraries disagree on: {name}")
        for kind in (each for each in KINDS if "contest" not in name or "DC" not in each):
            runs = [[seconds_per_call(make, kind) for make in makers] for _ in range(RUNS)]
            own, peer = map(median, zip(*runs, strict=True))
            ratios.append(peer / own)
            row(f"{name}, {kind}", duration(own), duration(peer), f"{ratios[-1]:.1f}")
    return judge_ratios(ratios, MEAN_GOAL, LEAST_GOAL)
