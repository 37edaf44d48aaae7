"""What can modify a roll, and how the modifiers from several sources add up.

A field that is added here reaches checks, contests, requests, projects, forecasts and effects, in
the library, the commands and the API.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Annotated, Literal, TypeAlias, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import Arguments, ForPlayers
from rollwright.dice.binding import bind
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.parser import parse, parse_typed
from rollwright.dice.printer import notation
from rollwright.dice.tree import (
    Condition,
    Extreme,
    Node,
    Number,
    Pool,
    Reroll,
    Selection,
    label_of,
    labelled,
    negated,
    unlabelled,
    walk,
)
from rollwright.errors import NotAllowedError, quoted
from rollwright.remedies import Remedy
from rollwright.values.names import Texts, many

Edge: TypeAlias = Literal["advantage", "disadvantage"] | None
ExtraDice: TypeAlias = Literal["all", "largest", "highest-roll"]

ROLES = ("Bonus Die", "Malus Die")


class Binder(Struct, frozen=True):
    """Gives a formula's variables one character's values."""

    values: Mapping[str, int]
    labels: Mapping[str, str] | None = None

    def __call__(self, formula: Node) -> Node:
        return bind(formula, self.values, self.labels)

    def pool_of(self, die: Node) -> Node:
        """For a check `die`, where a count that comes to less than 0 rolls no dice."""
        return bind(die, self.values, self.labels, fewest_dice=0)


class DieModifiers(Arguments, frozen=True, kw_only=True):
    """What changes the check die itself. A tier can hold these too."""

    advantage: Annotated[bool, ForPlayers("Roll two check dice; keep the higher.")] = False
    disadvantage: Annotated[bool, ForPlayers("Roll two check dice; keep the lower.")] = False


class Modifiers(DieModifiers, frozen=True, kw_only=True):
    """All that can modify a roll."""

    bonus: Annotated[Texts | None, ForPlayers("Add a Bonus Die.", "DIE")] = ()
    malus: Annotated[Texts | None, ForPlayers("Subtract a Malus Die.", "DIE")] = ()
    plus: Annotated[int | Texts | None, ForPlayers("Add a number, or any dice.", "EXPR")] = ()


class ModifierKeywords(TypedDict, total=False):
    """The same fields, as a type checker needs them for keyword arguments."""

    advantage: bool
    disadvantage: bool
    bonus: Texts | None
    malus: Texts | None
    plus: int | Texts | None


class SetAside(Struct, frozen=True):
    """A Bonus or Malus Die that a larger one displaced. It is not rolled."""

    source: str
    expression: str


class Merged(Struct, frozen=True):
    """What all the modifiers of one roll come to."""

    edge: Edge
    cancelled: bool
    """Whether it has both advantage and disadvantage."""
    reroll: int
    floor: int
    die_source: str
    """What the working calls the check die."""
    terms: tuple[Node, ...]
    """Each has a label, and they are in the order that they are rolled."""
    set_aside: tuple[SetAside, ...]
    notes: tuple[str, ...]


_UNMODIFIED = Merged(None, False, 0, 0, "Check die", (), (), ())


def merge(
    sources: Sequence[tuple[str, DieModifiers]], counting: ExtraDice, binder: Binder
) -> Merged:
    """Each source comes with the name that the working shows for it, which can be empty."""
    sources = [each for each in sources if _changes_something(each[1])]
    if not sources:
        return _UNMODIFIED
    advantage = any(each.advantage for _, each in sources)
    disadvantage = any(each.disadvantage for _, each in sources)
    edge: Edge = None if advantage == disadvantage else "advantage" if advantage else "disadvantage"
    cancelled = advantage and disadvantage
    notes = ("Advantage and disadvantage cancel out.",) if cancelled else ()

    def texts(field: str) -> list[tuple[str, str]]:
        given = ((name, getattr(each, field, ())) for name, each in sources)
        return [(text, name) for name, value in given for text in many(value) if text]

    added, spare_bonuses = _counted(texts("bonus"), "Bonus Die", counting)
    taken, spare_maluses = _counted(texts("malus"), "Malus Die", counting)
    terms = (*added, *map(negated, taken), *(_addition(*each, binder) for each in texts("plus")))
    (reroll, rerolls), (floor, floors) = (_greatest(sources, each) for each in ("reroll", "floor"))
    source = ", ".join(filter(None, ["Check die", edge and f"with {edge}", rerolls, floors]))
    spare = (*spare_bonuses, *spare_maluses)
    return Merged(edge, cancelled, reroll, floor, source, terms, spare, notes)


def _changes_something(given: DieModifiers) -> bool:
    """Most sources do not. A `plus` of 0 does, since the working shows it."""
    return any(_merged_fields(type(given))(given)) or getattr(given, "plus", None) == 0


@cache
def _merged_fields(kind: type[DieModifiers]) -> Callable[[DieModifiers], tuple[object, ...]]:
    names = (*Modifiers.__struct_fields__, "reroll", "floor")
    return attrgetter(*(each for each in names if each in kind.__struct_fields__))


def _greatest(sources: Sequence[tuple[str, DieModifiers]], field: str) -> tuple[int, str]:
    """Rerolls and floors do not add up. It gives the one that counts, and its name."""
    return max([(0, ""), *((n, name) for name, each in sources if (n := getattr(each, field, 0)))])


def with_rerolls(die: Node, reroll: int, floor: int) -> Node:
    """The check die, after any edge, with a reroll of so much or less and then a floor."""
    if not (reroll or floor):
        return die
    if not (isinstance(die, Pool) and die in _single_dice(die.sides)):
        if reroll:
            raise NotAllowedError(
                f"A reroll needs a single check die, and this is {notation(die)}."
            )
        is_counted = any(isinstance(each, Pool) and each.counted for each in walk(die))
        if is_counted or floor > odds_of_tree(die).max:
            raise NotAllowedError(f"{notation(die)} cannot have a floor of {floor}. Leave it out.")
        return Extreme("max", (die, Number(floor)))
    if reroll >= die.sides:
        raise NotAllowedError(
            f"That would reroll every face of a d{die.sides}. Use a lower number."
        )
    if floor > die.sides:
        raise NotAllowedError(f"A d{die.sides} cannot count as {floor}. Use a lower floor.")
    low = Condition("=" if reroll == 1 else "<=", reroll)
    again = Reroll(low, once=True, single=die.count > 1) if reroll else None
    return replace(die, reroll=again, floor=floor or None)


def _single_dice(sides: int) -> list[Node]:
    return [with_edge(Pool(1, sides), edge) for edge in (None, "advantage", "disadvantage")]


def dice_in(given: Modifiers) -> list[str]:
    return [*many(given.bonus), *many(given.malus), *many(given.plus)]


def vet(typed: Modifiers) -> None:
    """Refuse doubtful dice as they come in. What is already stored must always roll."""
    for text in dice_in(typed):
        parse_typed(text)


def with_edge(die: Node, edge: Edge) -> Node:
    """The check die rolled twice, for the better or the worse."""
    if edge is None:
        return die
    better = edge == "advantage"
    if isinstance(die, Pool) and die == Pool(1, die.sides):
        return Pool(2, die.sides, selections=(Selection("kh" if better else "kl", 1),))
    return Extreme("max" if better else "min", (die, die))


def _counted(
    texts: list[tuple[str, str]], role: str, counting: ExtraDice
) -> tuple[list[Node], list[SetAside]]:
    dice = [_one_die(text, role, name) for text, name in texts]
    if counting == "all" or len(dice) < 2:
        return [labelled(die, source) for die, source in dice], []
    if counting == "highest-roll":
        return [labelled(Extreme("max", (*(die for die, _ in dice),)), f"{role}, highest")], []
    largest = dice.pop(max(range(len(dice)), key=lambda index: dice[index][0].sides))
    return [labelled(*largest)], [SetAside(source, notation(die)) for die, source in dice]


def _one_die(text: str, role: str, source: str) -> tuple[Pool, str]:
    tree, comment = parse(text)
    die = unlabelled(tree)
    if not isinstance(die, Pool) or die != Pool(1, die.sides):
        raise NotAllowedError(
            f"A {role} is one plain die, such as d4, and {quoted(text)} is not.",
            Remedy("Give each die by itself, or use {plus} for anything else."),
        )
    name = source or label_of(tree) or comment
    return die, f"{role} ({name})" if name else role


def _addition(text: str, source: str, binder: Binder) -> Node:
    written, comment = parse(text)
    tree = binder(written)
    return labelled(tree, source or comment or label_of(tree) or "Extra")
