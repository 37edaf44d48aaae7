"""The immutable tree that an expression becomes. Rolling, odds and printing all read it."""

from typing import Literal, TypeAlias

from msgspec import Struct

Relation: TypeAlias = Literal["=", "<", "<=", ">", ">="]
Operator: TypeAlias = Literal["*", "/"]

_UNBOUNDED = 10**18


class Number(Struct, frozen=True):
    value: int


class Variable(Struct, frozen=True):
    name: str


class Condition(Struct, frozen=True):
    """A test on one die, such as `<=2`."""

    comparison: Relation
    value: int

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and the highest value that match."""
        comparison, value = self.comparison, self.value
        if comparison == "=":
            return value, value
        if comparison[0] == "<":
            return -_UNBOUNDED, value if comparison == "<=" else value - 1
        return value if comparison == ">=" else value + 1, _UNBOUNDED

    def among(self, faces: range) -> range:
        """Those of `faces` that match."""
        low, high = self.bounds
        return range(max(low, faces.start), min(high + 1, faces.stop))


class Reroll(Struct, frozen=True):
    condition: Condition
    once: bool
    single: bool = False
    """Whether only the lowest of the dice that match is rerolled."""

    @property
    def name(self) -> str:
        return "rs" if self.single else "ro" if self.once else "rr"


class Explosion(Struct, frozen=True):
    condition: Condition | None
    """None means the die's highest face."""
    compounds: bool


class Selection(Struct, frozen=True):
    """Keep or drop the highest or lowest dice."""

    kind: Literal["kh", "kl", "dh", "dl"]
    count: int


class Pool(Struct, frozen=True):
    """Dice of one size. The modifiers apply in the order of the fields."""

    count: int
    sides: int
    lowest: int = 1
    """The lowest face: 1, or -1 for Fudge dice."""
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    floor: int | None = None
    cap: int | None = None
    selections: tuple[Selection, ...] = ()
    counted: Condition | None = None
    shares_units: bool = False
    """Whether these are percentile dice with one units die, and a tens die each."""

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)

    @property
    def exploding_faces(self) -> range:
        if self.explosion is None:
            return range(0)
        condition = self.explosion.condition
        return self.faces[-1:] if condition is None else condition.among(self.faces)

    @property
    def clamps(self) -> bool:
        return self.floor is not None or self.cap is not None

    def clamp(self, value: int) -> int:
        """What one die counts as, given the floor and the cap."""
        if self.floor is not None and value < self.floor:
            return self.floor
        if self.cap is not None and value > self.cap:
            return self.cap
        return value

    def kept_ranks(self, dice: int) -> range:
        """Which of so many dice are kept, by their places when sorted from low to high."""
        ranks = range(dice)
        for selection in self.selections:
            kind = selection.kind
            cut = selection.count if kind[1] == "l" else max(len(ranks) - selection.count, 0)
            ranks = ranks[cut:] if kind in ("kh", "dl") else ranks[:cut]
        return ranks


class VariablePool(Struct, frozen=True):
    """A pool whose count or size is a formula. Those fields of `pool` await binding."""

    pool: Pool
    count: "Node | None"
    sides: "Node | None"


class Negation(Struct, frozen=True):
    operand: "Node"


class Sum(Struct, frozen=True):
    terms: tuple["Node", ...]


class Product(Struct, frozen=True):
    """A run of `*` and `/`, worked from left to right."""

    first: "Node"
    steps: tuple[tuple[Operator, "Node"], ...]


class Extreme(Struct, frozen=True):
    function: Literal["min", "max"]
    arguments: tuple["Node", ...]


class Labelled(Struct, frozen=True):
    operand: "Node"
    label: str


Node: TypeAlias = (
    Number | Variable | Pool | VariablePool | Negation | Sum | Product | Extreme | Labelled
)


def negated(node: Node) -> Node:
    """Minus `node`, with no double negation, so that equal expressions have equal trees."""
    if type(node) is Number:
        return Number(-node.value)
    return node.operand if type(node) is Negation else Negation(node)


def labelled(node: Node, label: str) -> Node:
    """`node` under a new label, with any minus sign outside the label as notation writes it."""
    if isinstance(node, Negation) or (isinstance(node, Number) and node.value < 0):
        return Negation(labelled(negated(node), label))
    return Labelled(node.operand if isinstance(node, Labelled) else node, label)


def label_of(node: Node) -> str | None:
    """The label on a whole term, whatever its sign."""
    unsigned = node.operand if isinstance(node, Negation) else node
    return unsigned.label if isinstance(unsigned, Labelled) else None


def unlabelled(node: Node) -> Node:
    """`node` without the label that `label_of` finds."""
    if isinstance(node, Negation):
        return negated(unlabelled(node.operand))
    return node.operand if isinstance(node, Labelled) else node


def terms_of(node: Node) -> tuple[Node, ...]:
    return node.terms if isinstance(node, Sum) else (node,)


def walk(tree: Node) -> list[Node]:
    """`tree` and everything under it, from left to right."""
    found, pending = [], [tree]
    while pending:
        found.append(node := pending.pop())
        if type(node) not in _LEAVES:
            pending += _children(node)[::-1]
    return found


_LEAVES = frozenset((Number, Pool, Variable))


def _children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Sum):
        return node.terms
    if isinstance(node, (Labelled, Negation)):
        return (node.operand,)
    if isinstance(node, Extreme):
        return node.arguments
    if isinstance(node, Product):
        return (node.first, *(operand for _, operand in node.steps))
    assert isinstance(node, VariablePool)
    return (*filter(None, (node.count, node.sides)),)


def variables_in(tree: Node) -> list[str]:
    return [node.name for node in walk(tree) if isinstance(node, Variable)]


def has_dice(tree: Node) -> bool:
    return not {Pool, VariablePool}.isdisjoint(map(type, walk(tree)))
