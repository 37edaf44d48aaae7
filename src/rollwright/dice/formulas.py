"""Works out a tree that has no dice, for one case or for many at once."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import repeat
from operator import add, sub
from typing import Any, TypeAlias

from rollwright.dice.limits import operate
from rollwright.dice.tree import (
    Extreme,
    Labelled,
    Negation,
    Node,
    Number,
    Operator,
    Product,
    Sum,
    Variable,
)

Column: TypeAlias = Any
"""A list with one value for each case, or a single value that holds for them all."""


def evaluate(node: Node, values: Mapping[str, Column]) -> Column:
    """`values` has every variable of the tree."""
    # Nearly every node is one of these, and `match` is slow beside a look-up.
    if type(node) is Variable:
        return values[node.name]
    if type(node) is Number:
        return node.value
    if type(node) is Labelled:
        return evaluate(node.operand, values)
    if type(node) is Sum:
        return fold(add, [evaluate(each, values) for each in node.terms] or [0])
    match node:
        case Negation(operand):
            return combine(sub, 0, evaluate(operand, values))
        case Product(first, steps):
            result = evaluate(first, values)
            for operator, operand in steps:
                result = _operated(operator, result, evaluate(operand, values))
            return result
    assert isinstance(node, Extreme)
    return fold(
        min if node.function == "min" else max, [evaluate(e, values) for e in node.arguments]
    )


def _operated(operator: Operator, left: Column, right: Column) -> Column:
    """A list times a number is checked against the limit at its ends alone."""
    many, one = (left, right) if type(left) is list else (right, left)
    if operator == "/" or type(many) is not list or type(one) is list:
        return combine(partial(operate, operator), left, right)
    operate("*", max(map(abs, many)), one)
    return [each * one for each in many]


def value_of(tree: Node, values: Mapping[str, int] | None = None) -> int:
    """The value in a single case."""
    value: int = evaluate(tree, values or {})
    return value


def combine(function: Callable[[Any, Any], Any], left: Column, right: Column) -> Column:
    if type(left) is list:
        return [*map(function, left, right if type(right) is list else repeat(right))]
    return [*map(function, repeat(left), right)] if type(right) is list else function(left, right)


def fold(function: Callable[[Any, Any], Any], columns: list[Column]) -> Column:
    result = columns[0]
    for each in columns[1:]:
        result = combine(function, result, each)
    return result


def each_case(column: Column) -> Iterable[Any]:
    """A single value repeats without end."""
    return column if type(column) is list else repeat(column)
