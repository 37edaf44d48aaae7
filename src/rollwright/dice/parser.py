"""Turns dice notation into a tree, whether it is our own or was pasted from another roller."""

from rollwright.arguments import wrong_type
from rollwright.dice import doubts
from rollwright.dice.dialects import Dialect
from rollwright.dice.grammar import MINUS_SIGNS, Parser
from rollwright.dice.limits import MOST_CHARACTERS
from rollwright.dice.pasted import read_pasted
from rollwright.dice.tree import Node
from rollwright.errors import LimitError, NotationError

__all__ = ["MINUS_SIGNS", "parse", "parse_typed", "storable"]


def parse(text: str) -> tuple[Node, str]:
    """The tree of an expression, and its comment. Whatever a file could once hold is read."""
    return parse_typed(text, "stored")


def parse_typed(text: str, dialect: Dialect = "typed") -> tuple[Node, str]:
    """As `parse`, but dice that are unlikely to mean what they say here are refused too."""
    if not isinstance(text, str):
        raise wrong_type("expression", text, 'text such as "2d6 + 3"')
    if len(text) > MOST_CHARACTERS:
        raise LimitError(
            f"An expression can have at most {MOST_CHARACTERS:,} characters, and this has "
            f"{len(text):,}. Split it into several rolls."
        )
    parser = Parser(text if text.isascii() else storable(text), dialect)
    try:
        tree = parser.sum(0)
        comment = "" if parser.symbol == "" else parser.comment()
    except NotationError:
        pass
    else:
        if (comment or "[" in text) and dialect != "stored":
            doubts.check_notes(parser.text, tree, dialect)
        return tree, comment
    # Our own notation goes first, so no pasted form can slow it or change what it means.
    return read_pasted(parser.text)


def storable(text: str) -> str:
    """Bytes that a terminal sent in another encoding become question marks."""
    return text.encode(errors="replace").decode()
