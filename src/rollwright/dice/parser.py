"""Turns dice notation into a tree.

sum     = product (("+" | "-") product)*
product = term (("*" | "/") term)*
term    = ("+" | "-")* atom label?
atom    = dice | number | variable | "(" sum ")" | ("min" | "max") "(" sum ("," sum)+ ")"
"""

import re

from rollwright.dice import mistakes
from rollwright.dice.limits import (
    LARGEST_NUMBER,
    MOST_BRACKETS,
    MOST_CHARACTERS,
    Tally,
    division_by_zero,
    number_too_large,
)
from rollwright.dice.modifiers import MODIFIER_NAMES, read_modifiers
from rollwright.dice.tree import (
    Extreme,
    Labelled,
    Node,
    Number,
    Operator,
    Pool,
    Product,
    Sum,
    Variable,
    VariablePool,
    negated,
)
from rollwright.errors import LimitError, NotationError, RollwrightError

MINUS_SIGNS = "-−–—‐‑‒"

_NAME = r"@[A-Za-z_][A-Za-z0-9_]*"
_ATOM = re.compile(
    rf"\s*(?:([0-9]*|\({_NAME}\))[dD]([0-9]+|[%fF]|\({_NAME}\))(?=(\s*{MODIFIER_NAMES})?)"
    rf"|([0-9]+)|({_NAME})|((?ai:min|max))?\s*(\()|([{MINUS_SIGNS}+][{MINUS_SIGNS}+\s]*))"
)
_AFTER_ATOM = re.compile(
    rf"(?:\s*\[\s*([^\[\]\s][^\[\]]*)\])?(?:\s*(//|[{MINUS_SIGNS}+*×·/÷,)#]|\Z))?"
)
_OPERATORS: dict[str | None, Operator] = {
    "*": "*",
    "×": "*",
    "·": "*",
    "/": "/",
    "//": "/",
    "÷": "/",
}
_SUBTRACTS: dict[str | None, bool] = {"+": False, **dict.fromkeys(MINUS_SIGNS, True)}
_ZERO = Number(0)


def parse(text: str) -> tuple[Node, str]:
    """The tree of an expression, and its comment."""
    if len(text) > MOST_CHARACTERS:
        raise LimitError(
            f"An expression can have at most {MOST_CHARACTERS:,} characters, and this has "
            f"{len(text):,}. Split it into several rolls."
        )
    parser = _Parser(text if text.isascii() else storable(text))
    tree = parser.sum(0)
    if parser.symbol == "":
        return tree, ""
    if parser.symbol == "#":
        return tree, " ".join(parser.text[parser.position :].split())
    raise parser.leftover(0)


def storable(text: str) -> str:
    """Bytes that a terminal sent in another encoding become question marks."""
    return text.encode(errors="replace").decode()


class _Parser:
    """Reads one term at a time, together with the symbol that follows it."""

    __slots__ = ("dice_end", "position", "symbol", "tally", "text")

    symbol: str | None
    """What follows the last term: "" at the end of the text, None if it is no symbol."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.dice_end = -1
        self.tally = Tally()

    def sum(self, depth: int) -> Node:
        terms = []
        subtracts: bool | None = False
        while subtracts is not None:
            node = self.term(depth)
            if self.symbol in _OPERATORS:
                node = self.product(node, depth)
            terms.append(negated(node) if subtracts else node)
            subtracts = _SUBTRACTS.get(self.symbol)
        return Sum(tuple(terms)) if len(terms) > 1 else node

    def product(self, first: Node, depth: int) -> Node:
        steps = []
        while operator := _OPERATORS.get(self.symbol):
            start = self.position
            operand = self.term(depth)
            if operator == "/" and operand == _ZERO:
                raise division_by_zero().pointing_at(self.text, start - 1)
            steps.append((operator, operand))
        return Product(first, tuple(steps))

    def term(self, depth: int) -> Node:
        text = self.text
        found = _ATOM.match(text, self.position)
        if found is None:
            raise mistakes.missing_term(text, self.position)
        count, sides, modifier, digits, variable, function, _, signs = found.groups()
        self.position = found.end()
        node: Node
        if sides:
            node = self.dice(count, sides, modifier is not None, found.start(1))
        elif digits:
            node = Number(int(digits))
            if node.value > LARGEST_NUMBER:
                raise number_too_large().pointing_at(text, found.start(4))
        elif variable:
            node = _variable(variable)
        elif signs:
            node = self.term(depth)
            return negated(node) if sum(map(signs.count, MINUS_SIGNS)) % 2 else node
        else:
            node = self.brackets(function, depth + 1)
        after = _AFTER_ATOM.match(text, self.position)
        assert after is not None  # every part of the pattern is optional
        label, self.symbol = after.groups()
        self.position = after.end()
        return Labelled(node, " ".join(label.split())) if label else node

    def dice(self, count: str, sides: str, modified: bool, start: int) -> Node:
        count_is_variable, sides_is_variable = "@" in count, "@" in sides
        how_many = 1 if count_is_variable or not count else int(count)
        if sides.isdigit():
            pool = Pool(how_many, int(sides))
        else:
            pool = Pool(how_many, 3, lowest=-1) if sides in "fF" else Pool(how_many, 100)
        if modified:
            pool, self.position = read_modifiers(self.text, self.position, pool)
        self.dice_end = self.position
        if count_is_variable or sides_is_variable:
            return VariablePool(
                pool,
                _variable(count) if count_is_variable else None,
                _variable(sides) if sides_is_variable else None,
            )
        try:
            self.tally.add(pool)
        except RollwrightError as error:
            raise error.pointing_at(self.text, start) from None
        return pool

    def brackets(self, function: str | None, depth: int) -> Node:
        opening = self.position - 1
        if depth > MOST_BRACKETS:
            raise LimitError(
                f"Brackets can be at most {MOST_BRACKETS} deep. Remove some."
            ).pointing_at(self.text, opening)
        arguments = [self.sum(depth)]
        while function and self.symbol == ",":
            arguments.append(self.sum(depth))
        if self.symbol != ")":
            raise self.leftover(depth)
        if function is None:
            return arguments[0]
        if len(arguments) < 2:
            raise NotationError(
                f"{function} needs two or more terms, as in {function}(d20, 2d10)."
            ).pointing_at(self.text, opening)
        return Extreme("min" if function.lower() == "min" else "max", tuple(arguments))

    def leftover(self, depth: int) -> RollwrightError:
        position = self.position - len(self.symbol or "")
        return mistakes.leftover(
            self.text, position, after_dice=position == self.dice_end, in_brackets=depth > 0
        )


def _variable(written: str) -> Variable:
    return Variable(written.strip("(@)").lower())
