"""Turns a tree back into notation that parses to the same tree."""

from rollwright.dice.tree import (
    Condition,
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
    negated,
)


def notation(tree: Node) -> str:
    return "".join(layout(tree))


def layout(tree: Node) -> list[str]:
    """The notation in pieces, cut after each pool so that its dice can be shown there."""
    pieces = [""]
    _write(tree, pieces)
    return pieces


def _write(node: Node, pieces: list[str]) -> None:
    match node:
        case Pool():
            pieces[-1] += _pool(node, node.count, "F" if node.lowest < 0 else node.sides)
            pieces.append("")
        case Number(value):
            pieces[-1] += str(value)
        case Sum(terms):
            _write_sum(terms, pieces)
        case Labelled(operand, label):
            bracketed = _is_negative(operand) or isinstance(operand, Sum | Product | Labelled)
            _write_operand("", operand, bracketed, pieces)
            pieces[-1] += f"[{label}]"
        case Negation(operand):
            _write_operand("-", operand, isinstance(operand, Sum | Product), pieces)
        case Product(first, steps):
            for before, operand in (("", first), *((f" {sign} ", step) for sign, step in steps)):
                _write_operand(before, operand, isinstance(operand, Sum | Product), pieces)
        case Extreme(function, arguments):
            for index, argument in enumerate(arguments):
                _write_operand(", " if index else f"{function}(", argument, False, pieces)
            pieces[-1] += ")"
        case Variable() | VariablePool():
            pieces[-1] += _unbound(node)


def _write_sum(terms: tuple[Node, ...], pieces: list[str]) -> None:
    before = ""
    for term in terms:
        if before and _is_negative(term):
            before, term = " - ", negated(term)
        _write_operand(before, term, type(term) is Sum, pieces)
        before = " + "


def _write_operand(before: str, operand: Node, bracketed: bool, pieces: list[str]) -> None:
    pieces[-1] += f"{before}(" if bracketed else before
    _write(operand, pieces)
    if bracketed:
        pieces[-1] += ")"


def _is_negative(node: Node) -> bool:
    return type(node) is Negation or (type(node) is Number and node.value < 0)


def _unbound(node: Variable | VariablePool) -> str:
    if isinstance(node, Variable):
        return f"@{node.name}"
    pool = node.pool
    count = f"({notation(node.count)})" if node.count else pool.count
    size = "F" if pool.lowest < 0 else pool.sides
    return _pool(pool, count, f"({notation(node.sides)})" if node.sides else size)


def _pool(pool: Pool, count: int | str, size: int | str) -> str:
    text = f"{count}d{size}{'su' * pool.shares_units}"
    if pool.reroll:
        text += pool.reroll.name + _condition(pool.reroll.condition)
    if pool.explosion:
        text += ("!!" if pool.explosion.compounds else "!") + _condition(pool.explosion.condition)
    if pool.floor is not None:
        text += f"min{pool.floor}"
    if pool.cap is not None:
        text += f"max{pool.cap}"
    for selection in pool.selections:
        text += f"{selection.kind}{selection.count}"
    if pool.counted:
        text += f"cs{pool.counted.comparison}{pool.counted.value}"
    return text


def _condition(condition: Condition | None) -> str:
    if condition is None:
        return ""
    bare_face = condition.comparison == "=" and condition.value >= 0
    return f"{'' if bare_face else condition.comparison}{condition.value}"
