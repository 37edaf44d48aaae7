"""A game's outcomes, from the best to the worst, and the rule that picks one."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import sub

from msgspec import Struct

from rollwright.dice.formulas import Column, combine, each_case
from rollwright.dice.tree import Node, Sum, Variable, negated, variables_in, walk
from rollwright.dice.weights import Work
from rollwright.rules.judging.criteria import Criterion, first_holding
from rollwright.rules.judging.falls import Cases, Counts, Falls

VARIABLES = ("total", "margin", "natural", "rating", "dc", "dice")
"""What every condition can read, beside the ruleset's counts."""

_TOTAL, _MARGIN = Variable("total"), Variable("margin")


class Degree(Struct, frozen=True):
    """One outcome of a check. With no condition, it is for any roll that has no other."""

    name: str
    success: bool
    when: Criterion | None = None
    always: Criterion | None = None
    """It is tried before any outcome's `when`."""


class DegreeShift(Struct, frozen=True):
    """What moves a roll's outcome by some steps."""

    name: str
    when: Criterion
    by: int
    """Above 0 is toward the best."""


class Scale(Struct, frozen=True, dict=True):
    """An outcome is known by its place here. One place past the last is for an unjudged roll."""

    degrees: tuple[Degree, ...]
    shifts: tuple[DegreeShift, ...] = ()
    counts: Counts = {}
    rolls_under: bool = False
    """Whether a lower total is better."""
    by_margin: bool = False
    """Whether a contest goes by how far each total is under its rating."""

    @cached_property
    def is_named(self) -> bool:
        """Whether there is more to say than that a roll met its DC, or did not."""
        return self != MEET_OR_BEAT

    @cached_property
    def criteria(self) -> list[Criterion]:
        return [*self._order[0], *(each.when for each in self.shifts)]

    @cached_property
    def reads(self) -> frozenset[str]:
        """The variables that decide an outcome."""
        return self.with_margin({name for each in self.criteria for name in each.reads})

    @cached_property
    def size(self) -> int:
        """How many numbers, variables and operations its conditions hold."""
        return sum(len(walk(side)) for each in self.criteria for side in each.formulas)

    def cost(self, all_cases: Sequence[Cases]) -> int:
        """About how many steps of work it takes to judge `all_cases`."""
        return sum((self.size + 6) * (len(each.ways) + 20) // 8 for each in all_cases)

    @cached_property
    def takes_dc(self) -> bool:
        return "dc" in self.reads

    @cached_property
    def edges(self) -> list[Node] | None:
        """The total at which each comparison turns, if all are of the total and a fixed number."""
        edges, mark = [], Variable(self.marked_by)
        for clause in (clause for each in self.criteria for clause in each.clauses):
            one, other = sorted((clause.left, clause.right), key=(_TOTAL, _MARGIN).__contains__)
            fixed = [one] if other in (_TOTAL, _MARGIN) else [one, other]
            if not all({"dc", "rating"}.issuperset(variables_in(each)) for each in fixed):
                return None
            if other == _TOTAL:
                edges.append(one)
            elif other == _MARGIN:
                edges.append(Sum((mark, negated(one) if self.rolls_under else one)))
        return edges

    @property
    def marked_by(self) -> str:
        """The variable that a margin is measured from."""
        return "rating" if self.rolls_under else "dc"

    def with_margin(self, reads: set[str]) -> frozenset[str]:
        """These variables that a rule `reads`, and whatever a margin among them rests on."""
        return frozenset(reads | {self.marked_by} if "margin" in reads else reads)

    def cases(self, falls: Falls) -> list[Cases]:
        """The ways for these `falls` to be judged, if that is within the work limit."""
        all_cases = falls.cases(self.reads)[0]
        Work.current().steps(self.cost(all_cases), 0)
        return all_cases

    def margin(self, values: Mapping[str, Column]) -> Column:
        """By how much the total in `values` beat its mark."""
        total, mark = values["total"], values[self.marked_by]
        return combine(sub, mark, total) if self.rolls_under else combine(sub, total, mark)

    def places(self, values: Mapping[str, Column]) -> list[int]:
        """The outcome for each total in `values`."""
        places, worst = self.unshifted(values), len(self.degrees) - 1
        if not self.shifts:
            return places
        steps = [0] * len(places)
        for shift in self.shifts:
            holding = each_case(shift.when.holds(values))
            steps = [each + shift.by * holds for each, holds in zip(steps, holding, strict=False)]
        return [
            min(max(place - step, 0), worst) if step and place <= worst else place
            for place, step in zip(places, steps, strict=True)
        ]

    def unshifted(self, values: Mapping[str, Column]) -> list[int]:
        """As `places` gives for these `values`, before any shift."""
        criteria, places = self._order
        return [places[each] for each in first_holding(criteria, values)]

    @cached_property
    def _order(self) -> tuple[list[Criterion], list[int]]:
        """The conditions as they are tried, and the place for each and for none."""
        numbered = [*enumerate(self.degrees)]
        tried = [
            *((each.always, place) for place, each in numbered if each.always),
            *((each.when, place) for place, each in numbered if each.when),
        ]
        otherwise = (place for place, each in numbered if not (each.when or each.always))
        places = [*(place for _, place in tried), next(otherwise, len(numbered))]
        return [criterion for criterion, _ in tried], places


TWO_DEGREES = (Degree("success", True, Criterion.read("@margin >= 0")), Degree("failure", False))
MEET_OR_BEAT = Scale(TWO_DEGREES)
"""For rules that name no outcomes."""
