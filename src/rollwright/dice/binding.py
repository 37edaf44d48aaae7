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
)
from rollwright.errors import NotAllowedError, UnknownNameError, listed


def with_variables(tree: Node, variables: Mapping[str, int] | None) -> Node:
    """For a caller's own `variables`, where a check of every argument would slow each roll."""
    if variables is not None and not isinstance(variables, Mapping):
        raise wrong_type("variables", variables, "a mapping from names to whole numbers")
    return bind(tree, variables) if variables else tree


def bind(
    tree: Node,
    values: Mapping[str, int],
    labels: Mapping[str, str] | None = None,
    fewest_dice: int = -LARGEST_NUMBER,
) -> Node:
    """The tree with each variable replaced by its value, labelled with its name or its label."""
    if type(tree) is Pool:  # as nearly every check die is, and it has no variable
        return tree
    known = {name.lower(): value for name, value in values.items()}
    look_up = partial(_look_up, known)

    def bound(node: Node) -> Node:
        match node:
            case Variable(name):
                return labelled(Number(look_up(node)), (labels or {}).get(name, name))
            case VariablePool(pool, count, sides):
                return replace(
                    pool,
                    count=max(value_of(bound(count)), fewest_dice) if count else pool.count,
                    sides=value_of(bound(sides)) if sides else pool.sides,
                )
            case Negation(operand):
                return negated(bound(operand))
            case Labelled(operand, label):
                return labelled(bound(operand), label)
            case Sum(terms):
                return Sum(tuple(map(bound, terms)))
            case Extreme(function, arguments):
                return Extreme(function, tuple(map(bound, arguments)))
            case Product(first, steps):
                return Product(bound(first), tuple((sign, bound(step)) for sign, step in steps))
        return node

    result = bound(tree)
    size_of(result)
    return result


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
