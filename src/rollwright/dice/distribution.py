"""The exact odds of an expression, as callers read them."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, sqrt

from flint import fmpq
from msgspec import Struct

from rollwright.dice.printer import notation
from rollwright.dice.tree import Node
from rollwright.dice.weights import Weights
from rollwright.errors import NotAllowedError
from rollwright.results import Displayed


class Outcome(Struct, frozen=True, gc=False):
    """One possible total. Its chances are rounded to floats; `Distribution` has the fractions."""

    total: int
    chance: float
    at_least: float


class Distribution(Displayed, frozen=True, dict=True):
    """Every total that a roll can give, each with its exact chance."""

    _tree: Node
    _weights: Weights

    @property
    def expression(self) -> str:
        """The notation, normalised."""
        return notation(self._tree)

    @property
    def min(self) -> int:
        return self._weights.lowest

    @property
    def max(self) -> int:
        return self._weights.highest

    @property
    def step(self) -> int:
        """All totals are a multiple of this apart: 100 for `2d6 * 100`."""
        return self._weights.step

    @property
    def mean(self) -> Fraction:
        weights = self._weights
        steps = int(weights.ways.derivative()(1))
        return Fraction(weights.lowest * weights.total + weights.step * steps, weights.total)

    @property
    def variance(self) -> Fraction:
        weights = self._weights
        slope = weights.ways.derivative()
        steps = int(slope(1))
        squares = int(slope.derivative()(1)) + steps
        return Fraction(weights.step**2 * (squares * weights.total - steps**2), weights.total**2)

    @property
    def standard_deviation(self) -> float:
        return sqrt(self.variance)

    def chance(self, total: int) -> Fraction:
        """The chance of exactly this `total`."""
        weights = self._weights
        index, between = divmod(total - weights.lowest, weights.step)
        possible = not between and 0 <= index < len(weights.ways)
        return Fraction(int(weights.ways[index]) if possible else 0, weights.total)

    def at_least(self, total: int) -> Fraction:
        """The chance of this `total` or more."""
        return Fraction(self._weights.ways_from(ceil(total)), self._weights.total)

    def at_most(self, total: int) -> Fraction:
        """The chance of this `total` or less."""
        return 1 - self.at_least(floor(total) + 1)

    def quantile(self, share: Fraction | float) -> int:
        """The lowest total with at least this `share` of not being passed; 0.5 is the median."""
        if not 0 <= share <= 1:
            raise NotAllowedError(f"{share} is not a share. Give a number from 0 to 1.")
        weights = self._weights
        # A float stands for the decimal that was typed: 0.1 is 1/10.
        spare = (1 - Fraction(str(share))) * weights.total
        totals = range(self.min, self.max + 1, weights.step)
        return totals[bisect_left(totals, True, key=lambda at: weights.ways_from(at + 1) <= spare)]

    @cached_property
    def median(self) -> int:
        return self.quantile(0.5)

    def ways(self) -> Iterator[tuple[int, int]]:
        """Each possible total, from low to high, with its share of `all_ways`."""
        return self._weights.items()

    def each_total(self) -> list[int]:
        """The ways for every whole number from `min` to `max`, possible or not."""
        return [*map(int, self._weights.spread(1).coeffs())]

    def ways_from(self, total: int) -> int:
        """How many of `all_ways` give this `total` or more."""
        return self._weights.ways_from(total)

    @property
    def all_ways(self) -> int:
        return self._weights.total

    def outcomes(self) -> Iterator[Outcome]:
        """Each possible total, from low to high."""
        remaining = all_ways = self.all_ways
        for total, ways in self.ways():
            yield Outcome(total, ways / all_ways, remaining / all_ways)
            remaining -= ways

    def __repr__(self) -> str:
        return f"<Distribution {self.expression}: {self.min} to {self.max}>"

    def __hash__(self) -> int:
        return hash(self._tree)


def fraction_text(value: Fraction) -> str:
    # Python refuses to write an int of more than 4,300 digits; FLINT does not.
    return str(fmpq(value.numerator, value.denominator))
