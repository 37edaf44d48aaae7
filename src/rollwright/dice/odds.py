"""Turns a tree into its exact distribution."""

from collections.abc import Mapping

from rollwright.dice import weights
from rollwright.dice.binding import unbound, with_variables
from rollwright.dice.distribution import Distribution
from rollwright.dice.parser import parse_typed
from rollwright.dice.pool_odds import pool_weights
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
)
from rollwright.dice.weights import Weights, Work


def odds(expression: str, *, variables: Mapping[str, int] | None = None) -> Distribution:
    """The exact odds of the dice in `expression`, with `variables` for each `@name` in it.

    They are never sampled, so a job that is too large is refused.
    """
    tree, _ = parse_typed(expression)
    return odds_of_tree(with_variables(tree, variables))


def odds_of_tree(tree: Node, work: Work | None = None) -> Distribution:
    """Trees that are parts of one job share one allowance of `work`."""
    return Distribution(tree, weigh(tree, work or Work.current()))


def weigh(node: Node, work: Work) -> Weights:
    # Nearly every node is one of these two, and `match` is slow beside a plain check's odds.
    if type(node) is Pool:
        return pool_weights(node, work)
    if type(node) is Sum:
        return _sum(node, work)
    match node:
        case Number():
            return weights.constant(node.value)
        case Labelled():
            return weigh(node.operand, work)
        case Negation():
            return weights.mirrored(weigh(node.operand, work), work)
        case Product(first, steps):
            result = weigh(first, work)
            for operator, operand in steps:
                result = weights.operated(operator, result, weigh(operand, work), work)
            return result
        case Extreme(function, arguments):
            parts = [weigh(argument, work) for argument in arguments]
            return weights.extreme(parts, work, highest=function == "max")
    assert isinstance(node, Variable | VariablePool)
    raise unbound(node)


def _sum(node: Sum, work: Work) -> Weights:
    constant = 0
    parts = []
    for term in node.terms:
        if type(term) is Number:
            constant += term.value
        else:
            parts.append(weigh(term, work))
    # Adding in pairs keeps the polynomials short until the last round.
    while len(parts) > 1:
        parts.append(weights.added(parts.pop(0), parts.pop(0), work))
    return weights.shifted(parts[0], constant) if parts else weights.constant(constant)
