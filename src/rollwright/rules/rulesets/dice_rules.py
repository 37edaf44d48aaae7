"""What a ruleset says of its check die, and of a check's part in a project."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

from rollwright.dice.printer import notation
from rollwright.dice.tree import Node, Number, label_of, labelled, variables_in
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.rules.judging.criteria import Criterion
from rollwright.rules.modifiers import ROLES, Binder, Edge, with_edge

STAND_INS = ("rating", "points", "modifier")
"""The variables by which a check die can depend on who rolls it."""


class DieRules(Struct, frozen=True, kw_only=True):
    """How a character's rating, and advantage, shape the check die."""

    die: Node
    at_zero: Node | None = None
    """It takes the place of the die at a rating of 0 or less."""
    edges: Mapping[Edge, Node | int | None] = {}
    """The die for an edge, or what that adds to the rating, or None if the game has no such edge.

    One that is left out rolls the check die twice.
    """
    rolls_under: bool = False
    has_rating: bool = False
    """Whether anything reads the rating, so that a check needs one."""
    adds_rating: bool = True
    plus_changes_rating: bool = False

    def edge_terms(self, edge: Edge) -> tuple[Node, ...]:
        """What this `edge` adds to the rating, if that is what it does."""
        change = self.edges.get(edge)
        return (
            (labelled(Number(change), str(edge).capitalize()),) if isinstance(change, int) else ()
        )

    def refuse_harmful_dice(self, terms: Sequence[Node]) -> None:
        """Where lower is better, a Bonus Die among these `terms` would hurt."""
        if self.rolls_under and any((label_of(each) or "").startswith(ROLES) for each in terms):
            raise NotAllowedError(
                "A game that rolls under has no Bonus or Malus Dice.",
                Remedy("Give a plain number with {plus}."),
            )

    def die_for(self, bind: Binder, rating: int | None, edge: Edge) -> Node:
        """The check die at a `rating` that allows for the `edge`, given variables to `bind`."""
        die, own = self.die, self.edges.get(edge, 0)
        if own is None:
            raise NotAllowedError(
                f"These rules count faces, and do not say what {edge} does to {notation(die)}. "
                f"Roll without it, or set {edge} under [check]."
            )
        if not isinstance(own, int):
            die = own
        elif self.at_zero and rating is not None and rating <= 0:
            die = self.at_zero
        if rating is not None:
            bind = _at_rating(bind, rating, _stand_in(die))
        return bind.pool_of(die) if edge in self.edges else self.twice(bind.pool_of(die), edge)

    def twice(self, die: Node, edge: Edge) -> Node:
        """A `die` rolled twice, for the result that suits the `edge`."""
        if edge and self.rolls_under:
            return with_edge(die, "advantage" if edge == "disadvantage" else "disadvantage")
        return with_edge(die, edge)


@lru_cache(maxsize=64)
def _stand_in(die: Node) -> str:
    """A die that names the parts of a rating gets any change to it through the first of them."""
    return next((each for each in STAND_INS if each in variables_in(die)), "rating")


def _at_rating(bind: Binder, rating: int, stand_in: str) -> Binder:
    values = bind.values
    changed = values[stand_in] + rating - values["rating"]
    return Binder({**values, stand_in: changed, "rating": rating}, bind.labels)


class WorkRules(Struct, frozen=True, kw_only=True, dict=True):
    """What a check does to a project."""

    progress: Node
    events: Mapping[str, Criterion]
    """For a setback and a breakthrough, in the order that they are tried."""
    extra: Node | None
    """What is rolled after either."""
    typical_rating: int = 6
    best_rating: int = 17
    """These are the designer's, for a d20."""
    planned: tuple[int, int] | None
    """The progress that pricing plans for one check at those ratings, if the designer said."""

    @cached_property
    def reads(self) -> set[str]:
        return {*variables_in(self.progress)}.union(*(each.reads for each in self.events.values()))
