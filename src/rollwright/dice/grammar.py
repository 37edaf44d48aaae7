"""Reads Rollwright's own notation.

sum     = product (("+" | "-") product)*
product = term (("*" | "/") term)*
term    = ("+" | "-")* atom label?
atom    = dice | number | variable | "(" sum ")" | ("min" | "max") "(" sum ("," sum)+ ")"
"""

import re

from rollwright.dice import doubts, mistakes
from rollwright.dice.dialects import Dialect
from rollwright.dice.limits import (
    LARGEST_NUMBER,
    MOST_BRACKETS,
    Size,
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
    has_dice,
    negated,
    variables_in,
)
from rollwright.errors import LimitError, NotationError, RollwrightError

MINUS_SIGNS = "-−–—‐‑‒"

_NAME = r"@[A-Za-z_][A-Za-z0-9_]*"
_FORMULA = r"\((?=[^@]*@)(?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
"""Brackets, up to three deep, that may hold a variable."""
_ATOM = re.compile(
    rf"\s*(?:([0-9]*|{_FORMULA})[dD]([0-9]+|[%fF]|{_FORMULA})(?=(\s*{MODIFIER_NAMES})?)"
    rf"|([0-9]+)|({_NAME})|((?ai:min|max))?\s*(\()|([{MINUS_SIGNS}+][{MINUS_SIGNS}+\s]*))"
)
_AFTER_ATOM = re.compile(
    rf"(?:\s*\[\s*([^\[\]\s][^\[\]]*)\])?(?:\s*(//|[{MINUS_SIGNS}+*×·/÷,)#]|\Z))?"
)
OPERATORS: dict[str | None, Operator] = {
    "*": "*",
    "×": "*",
    "·": "*",
    "/": "/",
    "//": "/",
    "÷": "/",
}
_SUBTRACTS: dict[str | None, bool] = {"+": False, **dict.fromkeys(MINUS_SIGNS, True)}
_ZERO = Number(0)


class Parser:
    """Reads one term at a time, together with the symbol that follows it."""

    __slots__ = ("dialect", "dice_end", "position", "size", "symbol", "text")

    symbol: str | None
    """What follows the last term: "" at the end of the text, None if it is no symbol."""

    def __init__(self, text: str, dialect: Dialect) -> None:
        self.text = text
        self.dialect = dialect
        self.position = 0
        self.dice_end = -1
        self.size = Size()

    def comment(self) -> str:
        """All that may follow the last term."""
        if self.symbol == "":
            return ""
        if self.symbol == "#":
            return " ".join(self.text[self.position :].split())
        raise self.leftover()

    def sum(self, depth: int) -> Node:
        terms = []
        subtracts: bool | None = False
        while subtracts is not None:
            node = self.term(depth)
            if self.symbol in OPERATORS:
                node = self.product(node, depth)
            terms.append(negated(node) if subtracts else node)
            subtracts = _SUBTRACTS.get(self.symbol)
        return Sum(tuple(terms)) if len(terms) > 1 else node

    def product(self, first: Node, depth: int) -> Node:
        steps = []
        while operator := OPERATORS.get(self.symbol):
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
            node = self.other_atom(depth)
        else:
            count, sides, modifier, digits, variable, function, _, signs = found.groups()
            self.position = found.end()
            if sides:
                node = self.dice(count, sides, modifier is not None, found.start(1))
            elif digits:
                node = Number(int(digits))
                if node.value > LARGEST_NUMBER:
                    raise number_too_large().pointing_at(text, found.start(4))
            elif variable:
                node = Variable(variable[1:].lower())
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

    def other_atom(self, depth: int) -> Node:
        """A wider grammar reads its own atoms here."""
        raise mistakes.missing_term(self.text, self.position)

    def dice(self, count: str, sides: str, modified: bool, start: int) -> Node:
        count_is_variable, sides_is_variable = "(" in count, "(" in sides
        how_many = 1 if count_is_variable or not count else int(count)
        if sides.isdigit():
            pool = Pool(how_many, int(sides))
        else:
            pool = Pool(how_many, 3, lowest=-1) if sides in "fF" else Pool(how_many, 100)
        if modified:
            pool, self.position = read_modifiers(self.text, self.position, pool)
        self.dice_end = self.position
        node: Pool | VariablePool = pool
        if count_is_variable or sides_is_variable:
            node = VariablePool(
                pool,
                self.formula(start) if count_is_variable else None,
                self.formula(start + len(count) + 1) if sides_is_variable else None,
            )
        try:
            if node is pool:
                self.size.add(pool)
            if (
                modified
                and (pool.reroll or pool.explosion or pool.counted or len(pool.selections) > 1)
                and self.dialect != "stored"
            ):
                doubts.check_dice(node, self.text[start : self.position], self.dialect)
        except RollwrightError as error:
            raise error.pointing_at(self.text, start) from None
        return node

    def formula(self, opening: int) -> Node:
        """The count or the size of a pool, from the bracket at this position."""
        inner = Parser(self.text, self.dialect)
        inner.position = opening + 1
        tree = inner.brackets(None, 1)
        if has_dice(tree) or not variables_in(tree):
            raise NotationError(
                "The count or size of dice is a number, or a formula with a variable and no dice, "
                "as in (@level + 1)d6."
            ).pointing_at(self.text, opening)
        return tree

    def brackets(self, function: str | None, depth: int) -> Node:
        opening = self.position - 1
        arguments = self.enclosed(depth, several=function is not None)
        if self.symbol != ")":
            raise self.leftover(")")
        if function is None:
            return arguments[0]
        if len(arguments) < 2:
            raise NotationError(
                f"{function} needs two or more terms, as in {function}(d20, 2d10)."
            ).pointing_at(self.text, opening)
        return Extreme("min" if function.lower() == "min" else "max", tuple(arguments))

    def enclosed(self, depth: int, *, several: bool) -> list[Node]:
        """The sums between a bracket that has just opened and its closing."""
        if depth > MOST_BRACKETS:
            raise LimitError(
                f"Brackets can be at most {MOST_BRACKETS} deep. Remove some."
            ).pointing_at(self.text, self.position - 1)
        sums = [self.sum(depth)]
        while several and self.symbol == ",":
            sums.append(self.sum(depth))
        return sums

    def leftover(self, closing: str = "") -> RollwrightError:
        position = self.position - len(self.symbol or "")
        return mistakes.leftover(
            self.text, position, after_dice=position == self.dice_end, closing=closing
        )
