"""The exact odds of pools that keep only some of their dice."""

from collections import defaultdict
from collections.abc import Iterator
from math import comb

from flint import fmpz_poly

from rollwright.dice.tree import Condition
from rollwright.dice.weights import Weights, Work, constant, mirrored, tabulated


def sum_of_kept(die: Weights, count: int, ranks: range, work: Work) -> Weights:
    """The sum of the dice at `ranks`, when `count` of them are sorted from low to high."""
    kept = len(ranks)
    if kept == 0:
        return constant(0)
    if ranks.start == 0 and kept < count:
        return mirrored(sum_of_kept(mirrored(die, work), count, range(count)[-kept:], work), work)
    work.steps(len(die.ways), die.bits * count // 4)
    faces = [*map(int, die.ways.coeffs())]
    if ranks.stop == count:
        ways = _highest(faces, count, kept, work)
    else:
        ways = _middle(faces, count, ranks, work)
    return Weights(ways, die.total**count, die.lowest * kept, die.step)


def counted_among_kept(
    die: Weights, count: int, ranks: range, condition: Condition, work: Work
) -> Weights:
    """How many of the dice at `ranks` match. Sorted, the matching dice lie in one run."""
    low, high = condition.bounds
    above = die.ways_from(high + 1)
    matching = die.ways_from(low) - above
    below = die.total - matching - above
    work.steps(3 * (count + 1) ** (2 if below and above else 1), die.bits * count)
    ways: defaultdict[int, int] = defaultdict(int)
    for start in range(count + 1) if below else (0,):
        under = comb(count, start) * below**start
        rest = count - start
        for run in range(rest + 1) if above else (rest,):
            if share := under * comb(rest, run) * matching**run * above ** (rest - run):
                ways[len(range(max(start, ranks.start), min(start + run, ranks.stop)))] += share
    return tabulated(ways, work)


def _highest(faces: list[int], count: int, kept: int, work: Work) -> fmpz_poly:
    """The sum of the highest dice. `faces[i]` is the ways for one die to show `i`.

    Each face takes a turn as the lowest one kept. If j dice beat it, they add the j-th power of
    the polynomial of the faces above it, so its whole share is one composition of polynomials.
    """
    bits = sum(faces).bit_length() * count
    if kept == 1:
        work.steps(len(faces), bits // 4)
        return fmpz_poly(list(_single_highest(faces, count)))
    work.steps(len(faces) * kept * 2, bits // 2)
    work.polynomials(len(faces) * kept, bits // 2, count=len(faces))
    die = fmpz_poly(faces)
    result = fmpz_poly()
    for face, shares in _thresholds(faces, count, kept):
        above = die.right_shift(face + 1).left_shift(1)
        result += fmpz_poly(shares)(above).left_shift(face * kept)
    return result


def _single_highest(faces: list[int], count: int) -> Iterator[int]:
    up_to = all_below = 0
    for ways in faces:
        up_to += ways
        all_up_to = up_to**count
        yield all_up_to - all_below
        all_below = all_up_to


def _middle(faces: list[int], count: int, ranks: range, work: Work) -> fmpz_poly:
    """As `_highest`, but the very highest dice are dropped from those above the threshold."""
    dropped_high = count - ranks.stop
    bits = sum(faces).bit_length() * count
    work.steps(len(faces) * (count - ranks.start) * 10, bits)
    result = fmpz_poly()
    for face, shares in _thresholds(faces, count, count - ranks.start):
        higher = faces[face + 1 :]
        work.steps(len(higher), 0)
        above = sum(higher)
        share = fmpz_poly(
            [sum(ways * above**j for j, ways in enumerate(shares[: dropped_high + 1]))]
        )
        for kept, ways in enumerate(shares[dropped_high + 1 :] if higher else (), start=1):
            upside_down = _highest(higher[::-1], kept + dropped_high, kept, work)
            lowest = [upside_down[i] for i in range(kept * (len(higher) - 1), -1, -1)]
            share += (fmpz_poly(lowest) * ways).left_shift(kept)
        result += share.left_shift(face * len(ranks))
    return result


def _thresholds(faces: list[int], count: int, top: int) -> Iterator[tuple[int, list[int]]]:
    """For each face, the ways that it is the lowest of the `top` highest dice.

    Entry j of the list is for exactly j dice above the face, leaving open what those show.
    """
    rest = count - top
    choices = [comb(count, above) for above in range(top - 1, -1, -1)]
    below = 0
    for face, ways in enumerate(faces):
        if not ways:
            continue
        up_to = below + ways
        # `fitting` counts throws of n dice that are all at most this face, with no more than
        # `rest` below it; `full` counts those with exactly `rest` below. n grows from `rest`.
        fitting, full = up_to**rest, below**rest
        shares = []
        for on_face, choice in enumerate(choices, start=1):
            fitting = fitting * up_to - full * below
            full = full * ways * (rest + on_face) // on_face
            shares.append(fitting * choice)
        yield face, shares[::-1]
        below = up_to
