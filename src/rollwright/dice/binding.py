"""Gives variables their values."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from rollwright.arguments import wrong_type
from rollwright.dice.formulas import value_of
from rollwright.dice.limits import LARGEST_NUMBER, number_too_large, size_of
from rollwright.dice.tree import (
    Extreme,
    Labelled,
    Negation,
    Node,
    Number,
    Pool,
    Product,
    Sum,
    Variable,
    VariablePool,
    labelled,
    negated,
    variables_in,
    walk,
)
from rollwright.errors import NotAllowedError, UnknownNameError, listed


def with_variables(tree: Node, variables: Mapping[str, int] | None) -> Node:
    """For a caller's own `variables`, where a check of every argument would slow each roll."""
    if variables is not None and not isinstance(variables, Mapping):
        raise wrong_type("variables", variables, "a mapping from names to whole numbers")
    return (
        bind(tree, {name.lower(): each for name, each in variables.items()}) if variables else tree
    )


def bind(
    tree: Node,
    values: Mapping[str, int],
    labels: Mapping[str, str] | None = None,
    fewest_dice: int = -LARGEST_NUMBER,
) -> Node:
    """The tree with each variable replaced by its value, labelled with its name or its label.

    The names of the `values` are in lower case.
    """
    if type(tree) is Pool:  # as nearly every check die is, and it has no variable
        return tree
    result = _bound(tree, values, labels or {}, fewest_dice)
    size_of(result)
    return result


def _bound(node: Node, known: Mapping[str, int], labels: Mapping[str, str], fewest: int) -> Node:
    # `match` is slow beside the rest of planning a check.
    if type(node) is Variable:
        return labelled(Number(_look_up(known, node)), labels.get(node.name, node.name))
    if type(node) is Sum:
        return Sum(tuple([_bound(each, known, labels, fewest) for each in node.terms]))
    if type(node) is VariablePool:
        pool = node.pool
        count = max(_value(node.count, known), fewest) if node.count else pool.count
        return replace(
            pool, count=count, sides=_value(node.sides, known) if node.sides else pool.sides
        )
    bound = partial(_bound, known=known, labels=labels, fewest=fewest)
    match node:
        case Labelled(operand, label):
            return labelled(bound(operand), label)
        case Negation(operand):
            return negated(bound(operand))
        case Extreme(function, arguments):
            return Extreme(function, tuple(map(bound, arguments)))
        case Product(first, steps):
            return Product(bound(first), tuple((sign, bound(step)) for sign, step in steps))
    return node


def _value(formula: Node, known: Mapping[str, int]) -> int:
    variables = (each for each in walk(formula) if type(each) is Variable)
    return value_of(formula, {each.name: _look_up(known, each) for each in variables})


def _look_up(known: Mapping[str, int], variable: Variable) -> int:
    if variable.name not in known:
        raise unbound(variable, known)
    value = known[variable.name]
    if type(value) is not int:
        raise NotAllowedError(f"@{variable.name} is not a whole number. Give it an int.")
    if abs(value) > LARGEST_NUMBER:
        raise number_too_large()
    return value


def unbound(node: Variable | VariablePool, known: Mapping[str, int] | None = None) -> Exception:
    """The error for a variable that has no value."""
    if known:
        remedy = f"Use {listed((f'@{name}' for name in known), 'or')}."
    else:
        remedy = "Write a number in its place."
    return UnknownNameError(f"@{variables_in(node)[0]} has no value. {remedy}")
