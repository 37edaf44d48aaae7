"""Rolls a tree. A tree is compiled to closures once, and the working is built on demand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial

from msgspec import Struct

from rollwright.arguments import checked
from rollwright.dice.binding import unbound, with_variables
from rollwright.dice.limits import operate, size_of
from rollwright.dice.parser import parse_typed
from rollwright.dice.printer import layout
from rollwright.dice.sources import SYSTEM, Seed, Source, source_for
from rollwright.dice.throws import Die, Roller, Throw, pool_roller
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
    walk,
)
from rollwright.errors import LimitError

MOST_TIMES = 100_000
MOST_DICE_IN_SERIES = 500_000


class _Formula(Struct, frozen=True, dict=True):
    """What all the rolls of one expression share."""

    tree: Node
    comment: str

    @cached_property
    def pieces(self) -> list[str]:
        return layout(self.tree)


class Roll(Struct, frozen=True):
    """One roll of an expression. `str()` gives its working and total."""

    total: int
    _formula: _Formula
    _throws: Sequence[Throw]

    @property
    def expression(self) -> str:
        """The notation, normalised, without its comment."""
        return "".join(self._formula.pieces)

    @property
    def comment(self) -> str:
        return self._formula.comment

    @property
    def dice(self) -> tuple[Die, ...]:
        """Every die in the order rolled, dropped and rerolled ones too."""
        return tuple([die for throw in self._throws for die in throw.dice()])

    @property
    def first_faces(self) -> list[int]:
        """What each die showed after any reroll, without the dice that explosions added."""
        return [face for throw in self._throws for face in throw.first_faces()]

    @property
    def working(self) -> str:
        """The notation with each pool's dice after it: `4d6kh3 (4, 4, 6, ~3~) + 2`."""
        pieces = self._formula.pieces
        text = pieces[0]
        for index, throw in enumerate(self._throws, 1):
            text += f" ({', '.join(throw.marks())}){pieces[index]}"
        return text

    def __str__(self) -> str:
        comment = self._formula.comment
        return f"{self.working} = {self.total}{comment and f'  # {comment}'}"

    def __repr__(self) -> str:
        return f"<Roll {self}>"

    def __hash__(self) -> int:
        return hash((self.total, self._formula))


def roll(
    expression: str,
    *,
    seed: Seed | None = None,
    faces: Iterable[int] | None = None,
    variables: Mapping[str, int] | None = None,
) -> Roll:
    """Roll dice notation, and keep the working.

    expression: Dice such as `2d20kh1 + 5`.
    seed: Makes the roll repeatable. Without it, the dice use the system's randomness.
    faces: Dice rolled by hand, in the order that the expression names them.
    variables: The value of each `@name` in the expression.
    """
    formula, roller = _prepare(expression, variables) if variables else _remembered(expression)
    throws: list[Throw] = []
    if seed is None and faces is None:
        return Roll(roller(SYSTEM, throws), formula, throws)
    source = source_for(seed, faces)
    total = roller(source, throws)
    source.finish()
    return Roll(total, formula, throws)


class Rolls(list[Roll]):
    """Several rolls of one expression."""


@checked
def roll_many(
    expression: str,
    times: int,
    *,
    seed: Seed | None = None,
    faces: Iterable[int] | None = None,
    variables: Mapping[str, int] | None = None,
) -> Rolls:
    """Roll one `expression` so many `times`.

    `seed`, `faces` and `variables` are as for `roll`, and serve the whole series.
    """
    formula, roller = _prepare(expression, variables)
    size = max(size_of(formula.tree).throws, sum(1 for _ in walk(formula.tree)))
    most = min(MOST_TIMES, int(MOST_DICE_IN_SERIES / size))
    if not 1 <= times <= most:
        raise LimitError(
            f"This can be rolled from 1 to {most:,} times at once. Choose a count there."
        )
    source = source_for(seed, faces)
    rolls = Rolls([_run(formula, roller, source) for _ in range(times)])
    source.finish()
    return rolls


def roll_tree(tree: Node, source: Source) -> Roll:
    """Roll a tree that is within the limits. The caller finishes the source."""
    return rolling(tree)(source)


@lru_cache(maxsize=512)
def rolling(tree: Node) -> Callable[[Source], Roll]:
    """What rolls such a tree, again and again."""
    return partial(_run, _Formula(tree, ""), _compile(tree))


def _run(formula: _Formula, roller: Roller, source: Source) -> Roll:
    throws: list[Throw] = []
    return Roll(roller(source, throws), formula, throws)


def _prepare(text: str, variables: Mapping[str, int] | None = None) -> tuple[_Formula, Roller]:
    tree, comment = parse_typed(text)
    tree = with_variables(tree, variables)
    return _Formula(tree, comment), _compile(tree)


_remembered = lru_cache(maxsize=512)(_prepare)


def _compile(node: Node) -> Roller:
    # Nearly every node is one of these three, and `match` is slow beside a plain roll.
    if type(node) is Pool:
        return pool_roller(node)
    if type(node) is Sum:
        return _sum(node)
    if type(node) is Labelled:
        return _compile(node.operand)
    match node:
        case Number(value):
            return lambda source, throws: value
        case Negation(operand):
            inner = _compile(operand)
            return lambda source, throws: -inner(source, throws)
        case Product():
            return _product(node)
        case Extreme(function, arguments):
            pick = min if function == "min" else max
            rollers = [*map(_compile, arguments)]
            return lambda source, throws: pick([roller(source, throws) for roller in rollers])
    assert isinstance(node, Variable | VariablePool)
    raise unbound(node)


def _sum(node: Sum) -> Roller:
    constant = 0
    rollers = []
    for term in node.terms:
        if type(term) is Number:
            constant += term.value
        else:
            rollers.append(_compile(term))

    def add(source: Source, throws: list[Throw]) -> int:
        total = constant
        for roller in rollers:
            total += roller(source, throws)
        return total

    return add


def _product(node: Product) -> Roller:
    first = _compile(node.first)
    steps = [(operator, _compile(operand)) for operator, operand in node.steps]

    def multiply(source: Source, throws: list[Throw]) -> int:
        value = first(source, throws)
        for operator, roller in steps:
            value = operate(operator, value, roller(source, throws))
        return value

    return multiply
