"""Reads other rollers' forms where their meaning is certain, into the same tree as ours.

roll = command? sum ("adv" | "dis")?
atom = ... | "[[" command? sum "]]" | ("floor" | "ceil") "(" sum ")" | "{" sum ("," sum)* "}" keep?
"""

import re
from typing import Literal, cast

from msgspec.structs import replace

from rollwright.dice import doubts
from rollwright.dice.dialects import DIALECTS, EDGE, OPEN_ROLL, dialect_of
from rollwright.dice.grammar import OPERATORS, Parser
from rollwright.dice.rounding import Unrounded, extended, first_unrounded, rounded
from rollwright.dice.tree import (
    Extreme,
    Labelled,
    Negation,
    Node,
    Number,
    Operator,
    Pool,
    Product,
    Selection,
    Sum,
    Variable,
    VariablePool,
    terms_of,
    walk,
)
from rollwright.errors import NotationError, RollwrightError, quoted

_OPENING = r"(?ai:\s*(\[\[|\{|(?:floor|ceil)\s*\())"
_KEEP = r"(?ai:\s*([kd])([hl]?)([0-9]*)(?![a-z0-9]))"


def read_pasted(text: str) -> tuple[Node, str]:
    """The tree and the comment, or the refusal for text that no grammar reads."""
    parser = _PastedParser(text)
    parser.command()
    tree = parser.with_edge(parser.sum(0))
    comment = parser.comment()
    tree = parser.whole(tree)
    doubts.check_notes(text, tree, parser.dialect)
    return tree, comment


class _PastedParser(Parser):
    __slots__ = ("exact",)

    def __init__(self, text: str) -> None:
        super().__init__(text, dialect_of(text))
        self.exact = self.dialect != "typed"
        """Whether `/` leaves a fraction here, as it does in other rollers."""

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.position)
        if found:
            self.position = found.end()
        return found

    def refusal(self, message: str, position: int) -> RollwrightError:
        return NotationError(message).pointing_at(self.text, position)

    def command(self) -> None:
        if self.take(OPEN_ROLL) and (signed := self.take(r"\s*([+-][dD][0-9%]+)")):
            raise self.refusal(
                f"{quoted(signed[1])} {DIALECTS}. For Dice Maiden's advantage or disadvantage, "
                "write two dice, as in 2d20kh1 or 2d20kl1. For one die, put 1 before the d.",
                signed.start(1),
            )

    def dice(self, count: str, sides: str, modified: bool, start: int) -> Node:
        if sides == "%" and self.dialect == "avrae":
            raise self.refusal(
                "In Avrae, d% is a tens die, from 0 to 90. Write ((d10-1)*10) for each of those, "
                "or d100 for 1 to 100.",
                start,
            )
        return super().dice(count, sides, modified, start)

    def product(self, first: Node, depth: int) -> Node:
        if not self.exact:
            return super().product(first, depth)
        node = first
        while operator := OPERATORS.get(self.symbol):
            floors, position = self.symbol == "//", self.position - 1
            node = _exact_step(node, operator, self.term(depth), position)
            if floors:
                node = self.rounded(node, position)
        return node

    def rounded(self, node: Node, position: int, *, up: bool = False) -> Node:
        try:
            return rounded(node, up=up)
        except RollwrightError as error:
            raise error.pointing_at(self.text, position) from None

    def other_atom(self, depth: int) -> Node:
        opening = self.take(_OPENING)
        if opening is None:
            return super().other_atom(depth)
        if opening[1] == "{":
            return self.group(self.closed_by("}", depth), opening.start(1))
        if opening[1] == "[[":
            self.command()
            return self.closed_by("]]", depth)[0]
        outside, self.exact = self.exact, True
        inside = self.brackets(None, depth + 1)
        self.exact = outside
        return self.rounded(inside, opening.start(1), up=opening[1][0] in "cC")

    def closed_by(self, closing: str, depth: int) -> list[Node]:
        sums = self.enclosed(depth + 1, several=closing == "}")
        if self.symbol is not None or not self.take(rf"\s*{re.escape(closing)}"):
            raise self.leftover(closing)
        return sums

    def group(self, members: list[Node], start: int) -> Node:
        """Keep and drop choose among the totals of the members."""
        size = len(members)
        everything = Sum(tuple(members)) if size > 1 else members[0]
        keep = self.take(_KEEP)
        if keep is None:
            return everything
        action, end, count = (part.lower() for part in keep.groups())
        kind = action + (end or ("h" if action == "k" else "l"))
        if size == 1:
            raise self.refusal(
                f"A group with no comma {DIALECTS}. Roll20 chooses among its dice: for dice of "
                f"one size, put {kind}{count} straight after them, and otherwise it cannot be "
                "rolled here. To choose among totals, put commas between them.",
                start,
            )
        selection = Selection(cast(Literal["kh", "kl", "dh", "dl"], kind), int(count or 1))
        kept = Pool(size, 1, selections=(selection,)).kept_ranks(size)
        if len(kept) == size:
            return everything
        if len(kept) != 1:
            raise self.refusal(
                "A group can keep only its highest or its lowest total. For single dice of one "
                f"size, write one pool, as in {size}d6{kind}{count}. Others cannot be rolled here.",
                keep.start(1),
            )
        return Extreme("min" if kept[0] == 0 else "max", tuple(members))

    def with_edge(self, tree: Node) -> Node:
        """The tree with two d20s in place of one, if `adv` or `dis` ends the roll."""
        edge = self.take(rf"\s*({EDGE})\s*(#|\Z)") if self.symbol is None else None
        if edge is None:
            return tree
        word, worse, self.symbol = edge.groups()
        selection = Selection("kl" if worse else "kh", 1)
        terms = [*terms_of(tree)]
        d20s = [node for node in walk(tree) if isinstance(node, Pool) and node.sides == 20]
        # Avrae ignores the word unless the roll starts with its d20.
        for index, term in enumerate(terms[:1] if self.dialect == "avrae" else terms):
            die = term.operand if isinstance(term, Labelled) else term
            if d20s == [die] and d20s[0] == Pool(1, 20, floor=d20s[0].floor, cap=d20s[0].cap):
                pair = replace(d20s[0], count=2, selections=(selection,))
                terms[index] = Labelled(pair, term.label) if isinstance(term, Labelled) else pair
                self.size.add(d20s[0])
                return Sum(tuple(terms)) if len(terms) > 1 else terms[0]
        raise self.refusal(
            f"{quoted(word)} needs one plain d20, added and with no other (after !r, first). Write "
            f"out what is rolled twice, as in 2d20{selection.kind}1 or "
            f"{'min' if worse else 'max'}(2d6, 2d6).",
            edge.start(1),
        )

    def whole(self, tree: Node) -> Node:
        """The tree with no fraction left in it."""
        fraction = first_unrounded(tree)
        if fraction is None:
            return tree
        # Avrae cuts the fraction off the total, which is rounding down unless that is negative.
        if self.dialect == "avrae" and not any(map(_may_be_negative, walk(tree))):
            return self.rounded(tree, fraction.position)
        raise self.refusal(
            "Where this comes from, / leaves a fraction, and totals here are whole numbers. Say "
            "how to round: put floor( ) or ceil( ) around the whole sum.",
            fraction.position,
        )


def _exact_step(left: Node, operator: Operator, right: Node, position: int) -> Node:
    if isinstance(left, Unrounded):
        return replace(left, steps=(*left.steps, (operator, right)))
    if operator == "/" or first_unrounded(Product(left, ((operator, right),))):
        return Unrounded(left, ((operator, right),), position)
    return extended(left, operator, right)


def _may_be_negative(node: Node) -> bool:
    if isinstance(node, Number):
        return node.value < 0
    if isinstance(node, Pool):
        return node.lowest < 0
    return isinstance(node, Negation | Variable | VariablePool)
