"""The exact odds of one pool: first of a single die, then of all of them together."""

from collections import defaultdict
from collections.abc import Callable

from flint import fmpz_poly

from rollwright.dice.keeping import counted_among_kept, sum_of_kept
from rollwright.dice.limits import MOST_EXPLOSIONS
from rollwright.dice.tree import Pool
from rollwright.dice.weights import (
    Weights,
    Work,
    added,
    constant,
    mapped,
    operated,
    repeated,
    tabulated,
    trimmed,
)
from rollwright.errors import LimitError


def pool_weights(pool: Pool, work: Work) -> Weights:
    count = pool.count
    if count == 0:
        return constant(0)
    if count == 2 and pool.reroll and pool.reroll.single:
        return _pair_with_one_reroll(pool, pool.reroll.condition.among(pool.faces), work)
    if pool.shares_units:
        tens = pool_weights(Pool(count, 10, lowest=0, selections=pool.selections), work)
        return added(operated("*", tens, constant(10), work), settled_die(Pool(1, 10), work), work)
    die = settled_die(pool, work)
    explosion = pool.explosion if pool.explosion and pool.exploding_faces else None
    if explosion and not explosion.compounds:
        refuse_kept_explosions(pool)
        return repeated(exploded(die, pool.exploding_faces, scorer(pool), work), count, work)
    if explosion:
        die = exploded(die, pool.exploding_faces, int, work)
    ranks = pool.kept_ranks(count) if pool.selections else None
    if ranks is None or len(ranks) == count:
        scored = mapped(die, scorer(pool), work) if pool.counted or pool.clamps else die
        return repeated(scored, count, work)
    if pool.clamps:
        die = mapped(die, pool.clamp, work)
    if pool.counted:
        return counted_among_kept(die, count, ranks, pool.counted, work)
    return sum_of_kept(die, count, ranks, work)


def refuse_kept_explosions(pool: Pool) -> None:
    if pool.selections and pool.explosion and pool.exploding_faces and not pool.explosion.compounds:
        raise LimitError(
            "Exact odds are not offered for ! together with keep or drop. They are for !!, "
            "which is a different roll: it adds each explosion to the same die."
        )


def _pair_with_one_reroll(pool: Pool, rerolled: range, work: Work) -> Weights:
    """Either neither die matches, or a new die joins the one that is left."""
    faces, kept = pool.faces, pool.kept_ranks(2)
    work.steps(6 * pool.sides, 0)
    plain = {face: 1 for face in faces if face not in rerolled}
    left = dict.fromkeys(plain, 2 * len(rerolled)) | {
        face: 2 * lower + 1 for lower, face in enumerate(rerolled)
    }
    ways: defaultdict[int, int] = defaultdict(int)
    if len(kept) == 1:
        plains = lefts = before = 0
        for passed, face in enumerate(faces if kept[0] else reversed(faces), start=1):
            plains, lefts = plains + (face in plain), lefts + left[face]
            both = plains * plains * pool.sides + lefts * passed  # neither die is past this face
            ways[face], before = both - before, both
        best = tabulated({face: count for face, count in ways.items() if count}, work)
        return mapped(best, pool.clamp, work) if pool.clamps else best
    for one, other, times in ((plain, plain, pool.sides), (left, dict.fromkeys(faces, 1), 1)):
        if cases := sum(one.values()) * sum(other.values()) * times:
            first, second = (mapped(tabulated(e, work), pool.clamp, work) for e in (one, other))
            pair = added(first, second, work) if kept else constant(0)
            for total, count in pair.items():
                ways[total] += count * cases // pair.total
    return tabulated(ways, work)


def scorer(pool: Pool) -> Callable[[int], int]:
    """What one kept die adds to the pool's total."""
    if pool.counted is None:
        return pool.clamp
    low, high = pool.counted.bounds
    return lambda value: int(low <= pool.clamp(value) <= high)


def settled_die(pool: Pool, work: Work) -> Weights:
    """One die after its rerolls."""
    sides = pool.sides
    if pool.reroll is None:
        work.polynomials(sides, 0)
        return Weights(fmpz_poly([1] * sides), sides, pool.lowest)
    work.steps(2 * sides, 0)
    rerolled = pool.reroll.condition.among(pool.faces)
    if not pool.reroll.once:
        return tabulated({face: 1 for face in pool.faces if face not in rerolled}, work)
    again = len(rerolled)
    ways = {face: again if face in rerolled else again + sides for face in pool.faces}
    return tabulated(ways, work)


def exploded(
    die: Weights,
    exploding: range,
    score: Callable[[int], int],
    work: Work,
    times: int = MOST_EXPLOSIONS,
) -> Weights:
    """The scores of one die and all that it explodes into, added up."""
    work.steps(2 * len(die.ways), 0)
    faces = [(score(face), ways, face in exploding) for face, ways in die.items()]
    lowest = min(value for value, _, _ in faces)
    highest = max(value for value, _, _ in faces)
    # Exponents are values above `floor`, the least that a whole chain can come to.
    floor = min(lowest, lowest * (MOST_EXPLOSIONS + 1))
    length = max(highest, highest * (MOST_EXPLOSIONS + 1)) - floor + 1
    work.polynomials(length, die.bits * (MOST_EXPLOSIONS + 1), count=MOST_EXPLOSIONS // 3)
    stopping, going = [0] * (highest - lowest + 1), [0] * (highest - lowest + 1)
    for value, ways, explodes in faces:
        (going if explodes else stopping)[value - lowest] += ways
    stop, go = fmpz_poly(stopping).left_shift(lowest - floor), fmpz_poly(going)
    chain, total = stop + go.left_shift(lowest - floor), die.total
    for _ in range(times):
        longer = go * chain
        longer = longer.left_shift(lowest) if lowest >= 0 else longer.right_shift(-lowest)
        chain, total = stop * total + longer, total * die.total
    return trimmed(chain, total, floor)
