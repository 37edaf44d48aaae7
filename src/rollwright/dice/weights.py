"""Exact distributions as integer polynomials, and arithmetic on them within a work limit."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import reduce
from math import gcd

from flint import fmpz_poly
from msgspec import Struct

from rollwright.dice.limits import operate
from rollwright.dice.tree import Operator
from rollwright.errors import LimitError

MOST_TOTALS = 2_000_000

# Work is counted in bits of polynomial computed. The whole allowance takes under a second.
_ALLOWANCE = 400_000_000
_COEFFICIENT = 64
_PYTHON_STEP = 150


class Work:
    """An allowance that each step is charged to before it is taken."""

    __slots__ = ("left",)

    def __init__(self, share: float = 1) -> None:
        self.left = int(_ALLOWANCE * share)

    @classmethod
    def current(cls) -> "Work":
        """The allowance of `sharing_work`, or outside it a whole new one."""
        return _SHARED.get() or cls()

    def polynomials(self, length: int, bits: int, count: int = 1) -> None:
        """Charge for computing polynomials whose coefficients have so many bits."""
        self.left -= count * length * (bits + _COEFFICIENT)
        if self.left < 0 or length > MOST_TOTALS:
            raise _too_much_work()

    def steps(self, count: int, bits: int) -> None:
        """Charge for turns of a Python loop that multiplies numbers of so many bits."""
        self.left -= count * (_PYTHON_STEP + bits + bits * bits // 8_000)
        if self.left < 0:
            raise _too_much_work()


_SHARED: ContextVar[Work | None] = ContextVar("shared_work", default=None)


@contextmanager
def sharing_work(share: float | Work) -> Iterator[None]:
    """Charge all the odds in this block to one allowance: a share of the usual, or one in use."""
    earlier = _SHARED.set(share if isinstance(share, Work) else Work(share))
    try:
        yield
    finally:
        _SHARED.reset(earlier)


def _too_much_work() -> LimitError:
    return LimitError(
        "The exact odds of this are past the work limit, and odds are never estimated. "
        "Use fewer or smaller dice."
    )


class Weights(Struct, frozen=True):
    """`ways[i]` of the `total` equally likely ways give `lowest + i * step`.

    The first and the last coefficient are never zero.
    """

    ways: fmpz_poly
    total: int
    lowest: int
    step: int = 1

    @property
    def highest(self) -> int:
        return self.lowest + self.ways.degree() * self.step

    @property
    def bits(self) -> int:
        return self.total.bit_length()

    def items(self) -> Iterator[tuple[int, int]]:
        values = range(self.lowest, self.highest + 1, self.step)
        pairs = zip(values, map(int, self.ways.coeffs()), strict=True)
        return ((value, ways) for value, ways in pairs if ways)

    def ways_from(self, value: int) -> int:
        """The ways to get `value` or more."""
        skipped = -((self.lowest - value) // self.step)
        if skipped <= 0:
            return self.total
        return int(self.ways.right_shift(skipped)(1)) if skipped < len(self.ways) else 0

    def spread(self, step: int) -> fmpz_poly:
        """The polynomial for a finer step, which divides this one's."""
        return self.ways.inflate(self.step // step) if self.step > step else self.ways


_ONE = fmpz_poly([1])


def constant(value: int) -> Weights:
    return Weights(_ONE, 1, value)


def tabulated(ways: Mapping[int, int], work: Work) -> Weights:
    """From the ways to get each value. None of them is zero."""
    lowest = min(ways)
    step = gcd(*[value - lowest for value in ways]) or 1
    total = sum(ways.values())
    length = (max(ways) - lowest) // step + 1
    work.polynomials(length, total.bit_length())
    dense = [0] * length
    for value, count in ways.items():
        dense[(value - lowest) // step] = count
    return Weights(fmpz_poly(dense), total, lowest, step)


def trimmed(ways: fmpz_poly, total: int, lowest: int) -> Weights:
    """From a polynomial that may start with zeros."""
    unreached = next(index for index in range(len(ways)) if ways[index])
    return Weights(ways.right_shift(unreached), total, lowest + unreached)


def mapped(weights: Weights, function: Callable[[int], int], work: Work) -> Weights:
    work.steps(2 * len(weights.ways), weights.bits // 8)
    ways: defaultdict[int, int] = defaultdict(int)
    for value, count in weights.items():
        ways[function(value)] += count
    return tabulated(ways, work)


def shifted(weights: Weights, amount: int) -> Weights:
    return Weights(weights.ways, weights.total, weights.lowest + amount, weights.step)


def mirrored(weights: Weights, work: Work) -> Weights:
    """Minus the roll."""
    work.steps(len(weights.ways), weights.bits // 8)
    ways = fmpz_poly(weights.ways.coeffs()[::-1])
    return Weights(ways, weights.total, -weights.highest, weights.step)


def added(left: Weights, right: Weights, work: Work) -> Weights:
    """The sum of two independent rolls."""
    if right.total == 1:
        return shifted(left, right.lowest)
    if left.total == 1:
        return shifted(right, left.lowest)
    step = gcd(left.step, right.step)
    total = left.total * right.total
    length = (left.ways.degree() * left.step + right.ways.degree() * right.step) // step + 1
    work.polynomials(length, total.bit_length())
    return Weights(left.spread(step) * right.spread(step), total, left.lowest + right.lowest, step)


def repeated(die: Weights, count: int, work: Work) -> Weights:
    """The sum of so many independent rolls."""
    if count == 1:
        return die
    work.polynomials(die.ways.degree() * count + 1, (die.total - 1).bit_length() * count)
    return Weights(die.ways**count, die.total**count, die.lowest * count, die.step)


def operated(operator: Operator, left: Weights, right: Weights, work: Work) -> Weights:
    """The product or quotient of two independent rolls."""
    if operator == "*" and left.total == 1:
        left, right = right, left
    if operator == "*" and right.total == 1 and (factor := right.lowest) > 0:
        operate("*", left.highest, factor)  # refuses a product past the limit
        return Weights(left.ways, left.total, operate("*", left.lowest, factor), left.step * factor)
    work.steps(2 * len(left.ways) * len(right.ways), (left.bits + right.bits) // 4)
    ways: defaultdict[int, int] = defaultdict(int)
    lefts = list(left.items())
    for right_value, right_ways in right.items():
        for left_value, left_ways in lefts:
            ways[operate(operator, left_value, right_value)] += left_ways * right_ways
    return tabulated(ways, work)


def extreme(rolls: Sequence[Weights], work: Work, *, highest: bool) -> Weights:
    """The highest or the lowest of independent rolls."""
    return reduce(lambda left, right: _extreme(left, right, work, highest), rolls)


def _extreme(left: Weights, right: Weights, work: Work, highest: bool) -> Weights:
    work.steps(3 * (len(left.ways) + len(right.ways)), left.bits + right.bits)
    lefts, rights = dict(left.items()), dict(right.items())
    ways = {}
    left_passed = right_passed = both_before = 0
    for value in sorted(lefts.keys() | rights.keys(), reverse=not highest):
        left_passed += lefts.get(value, 0)
        right_passed += rights.get(value, 0)
        both = left_passed * right_passed
        if both > both_before:
            ways[value] = both - both_before
        both_before = both
    return tabulated(ways, work)


def comparison(
    firsts: Sequence[Weights], seconds: Sequence[Weights], work: Work
) -> tuple[Fraction, Fraction, Fraction]:
    """The chances that the best of `firsts` beats, ties and trails the best of `seconds`."""
    first, second = (extreme(side, work, highest=True) for side in (firsts, seconds))
    lead = added(first, mirrored(second, work), work)
    above, not_below = (Fraction(lead.ways_from(least), lead.total) for least in (1, 0))
    return above, not_below - above, 1 - not_below
