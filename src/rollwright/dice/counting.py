"""The exact odds of a roll's total together with how many of its dice show given faces.

Each way for the dice to fall is packed into one number: the total, followed by one digit for each
count. Adding two such numbers adds every part, so ordinary sums of dice do the work.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial, reduce
from itertools import compress
from math import comb
from operator import sub

from flint import fmpz_poly

from rollwright.dice import weights
from rollwright.dice.limits import MOST_EXPLOSIONS, operate, size_of
from rollwright.dice.pool_odds import exploded, refuse_kept_explosions, scorer, settled_die
from rollwright.dice.tree import Extreme, Labelled, Negation, Node, Number, Pool, Product, Sum
from rollwright.dice.weights import Weights, Work
from rollwright.errors import LimitError

MOST_COUNTED = 100


def with_counts(
    tree: Node, counted: Sequence[Collection[int]], work: Work
) -> tuple[list[int], list[list[int]], list[int]]:
    """Three columns: the total, the number of dice among each set of faces, and the ways.

    A die counts whether or not it is kept, as it stands after any reroll and before it explodes.
    """
    dice = countable_dice(tree)
    packing = _Packing(counted, dice + 1, work)
    packed = packing.weigh(tree)
    work.steps(len(packed.ways), 0)
    dense = packed.ways.coeffs()
    numbers = [*compress(range(packed.lowest, packed.highest + 1, packed.step), dense)]
    base, unit = dice + 1, packing.unit
    counts = [[each // digit % base for each in numbers] for digit in packing.digits]
    return [each // unit for each in numbers], counts, [*map(int, filter(None, dense))]


def countable_dice(tree: Node) -> int:
    if (dice := size_of(tree).dice) > MOST_COUNTED:
        raise LimitError(
            f"Faces are counted on at most {MOST_COUNTED} dice, and this has {dice:,}. Roll fewer."
        )
    return dice


class _Packing:
    def __init__(self, counted: Sequence[Collection[int]], base: int, work: Work) -> None:
        self.digits = [base**place for place in range(len(counted))]
        self.unit: int = base ** len(counted)
        self._work = work
        self._marks: defaultdict[int, int] = defaultdict(int)
        for digit, faces in zip(self.digits, counted, strict=True):
            for face in faces:
                self._marks[face] += digit

    def weigh(self, node: Node) -> Weights:
        match node:
            case Pool():
                return self._pool(node)
            case Number(value):
                return weights.constant(value * self.unit)
            case Labelled(operand):
                return self.weigh(operand)
            case Sum(terms):
                return reduce(partial(weights.added, work=self._work), map(self.weigh, terms))
            case Negation(operand):
                return self._paired(sub, weights.constant(0), self.weigh(operand))
            case Extreme(function, arguments):
                pick = min if function == "min" else max
                return reduce(partial(self._paired, pick), map(self.weigh, arguments))
        assert isinstance(node, Product)
        result = self.weigh(node.first)
        for operator, operand in node.steps:
            result = self._paired(partial(operate, operator), result, self.weigh(operand))
        return result

    def _paired(self, total: Callable[[int, int], int], left: Weights, right: Weights) -> Weights:
        unit = self.unit
        lefts, rights = ([(*divmod(n, unit), ways) for n, ways in e.items()] for e in (left, right))
        self._work.steps(2 * len(lefts) * len(rights), (left.bits + right.bits) // 4)
        ways: defaultdict[int, int] = defaultdict(int)
        for value, marks, its_ways in lefts:
            for other, more_marks, other_ways in rights:
                ways[total(value, other) * unit + marks + more_marks] += its_ways * other_ways
        return weights.tabulated(ways, self._work)

    def _pool(self, pool: Pool) -> Weights:
        if pool.count == 0:
            return weights.constant(0)
        if pool.shares_units or (pool.reroll and pool.reroll.single):
            raise LimitError("Faces cannot be counted on dice with rs or su. Use other dice.")
        refuse_kept_explosions(pool)
        is_scored = pool.explosion and pool.exploding_faces and not pool.explosion.compounds
        score = scorer(pool)
        die = self._die(pool, score if is_scored else int)
        if len(pool.kept_ranks(pool.count)) < pool.count:
            return self._kept(pool, die)
        ways: defaultdict[int, int] = defaultdict(int)
        for value, marks, its_ways in die:
            ways[(value if is_scored else score(value)) * self.unit + marks] += its_ways
        return weights.repeated(weights.tabulated(ways, self._work), pool.count, self._work)

    def _die(self, pool: Pool, score: Callable[[int], int]) -> Iterator[tuple[int, int, int]]:
        """Each way for one die to end: its value, its marks, and its ways."""
        die, exploding, marks = settled_die(pool, self._work), pool.exploding_faces, self._marks
        rest = weights.constant(0)
        if exploding:
            rest = exploded(die, exploding, score, self._work, MOST_EXPLOSIONS - 1)
        self._work.steps(2 * (len(die.ways) + len(exploding) * len(rest.ways)), rest.bits // 4)
        for face, ways in die.items():
            for more, more_ways in rest.items() if face in exploding else [(0, rest.total)]:
                yield score(face) + more, marks.get(face, 0), ways * more_ways

    def _kept(self, pool: Pool, die: Iterator[tuple[int, int, int]]) -> Weights:
        """Values take turns, from the end that is kept, until no kept die is left to place.

        The dice that remain then matter only for their marks, and are one power of a polynomial.
        """
        count, ranks, score, unit = pool.count, pool.kept_ranks(pool.count), scorer(pool), self.unit
        from_top = count - ranks.start < ranks.stop
        kept = range(count - ranks.stop, count - ranks.start) if from_top else ranks
        showing: defaultdict[int, fmpz_poly] = defaultdict(fmpz_poly)
        for value, marks, ways in die:
            showing[pool.clamp(value)] += fmpz_poly([ways]).left_shift(marks)
        later = sum(showing.values(), fmpz_poly())
        one_die, scores = int(later(1)), [*map(score, showing)]
        least, reach = min(scores), kept.stop if kept else 0
        length = (len(kept) * (max(scores) - least) + 1) * unit
        self._work.polynomials(length, one_die.bit_length() * count, reach * reach * len(showing))
        placed = [fmpz_poly([1]), *[fmpz_poly()] * (reach - 1)]  # by the number of dice
        done = fmpz_poly() if kept else later**count
        for value in sorted(showing, reverse=from_top) if kept else ():
            here, step = showing[value], (score(value) - least) * unit
            from_here, later = later, later - here
            for used in reversed(range(reach)):
                before, left = placed[used], count - used
                if not before:
                    continue
                first = max(used, kept.start)
                enough = from_here**left - later**left
                for alike in range(1, reach - used):
                    some = here**alike * comb(left, alike)
                    enough -= some * later ** (left - alike)
                    gained = max(used + alike - first, 0) * step
                    placed[used + alike] += (before * some).left_shift(gained)
                done += (before * enough).left_shift((reach - first) * step)
        return weights.trimmed(done, one_die**count, least * len(kept) * unit)
