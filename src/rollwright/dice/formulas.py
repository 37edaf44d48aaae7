"""Works out a tree that has no dice, for one case or for many at once."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from itertools import repeat
from operator import add, sub
from typing import Any, TypeAlias

from rollwright.dice.limits import operate
from rollwright.dice.tree import Extreme, Labelled, Negation, Node, Number, Product, Sum, Variable

Column: TypeAlias = Any
"""A list with one value for each case, or a single value that holds for them all."""


def evaluate(node: Node, values: Mapping[str, Column]) -> Column:
    """`values` has every variable of the tree."""
    match node:
        case Variable(name):
            return values[name]
        case Number(value):
            return value
        case Labelled(operand):
            return evaluate(operand, values)
        case Negation(operand):
            return combine(sub, 0, evaluate(operand, values))
        case Product(first, steps):
            result = evaluate(first, values)
            for operator, operand in steps:
                result = combine(partial(operate, operator), result, evaluate(operand, values))
            return result
        case Extreme(function, arguments):
            pick = min if function == "min" else max
            return reduce(partial(combine, pick), [evaluate(each, values) for each in arguments])
    assert isinstance(node, Sum)
    terms = [evaluate(each, values) for each in node.terms]
    return reduce(partial(combine, add), terms) if terms else 0


def value_of(tree: Node, values: Mapping[str, int] | None = None) -> int:
    """The value in a single case."""
    value: int = evaluate(tree, values or {})
    return value


def combine(function: Callable[[Any, Any], Any], left: Column, right: Column) -> Column:
    if type(left) is list or type(right) is list:
        return [*map(function, each_case(left), each_case(right))]
    return function(left, right)


def each_case(column: Column) -> Iterable[Any]:
    """A single value repeats without end."""
    return column if type(column) is list else repeat(column)
