"""The odds of several rolls, side by side."""

from collections.abc import Sequence

from rollwright.arguments import checked
from rollwright.dice.distribution import Distribution
from rollwright.dice.odds import odds_of_tree
from rollwright.dice.parser import parse_typed
from rollwright.dice.weights import Work
from rollwright.errors import LimitError, NotAllowedError
from rollwright.results import Displayed
from rollwright.rules.judging.target import Target, meeting

MOST_EXPRESSIONS = 12


class OddsTable(Displayed, frozen=True):
    """Distributions to show side by side, perhaps against a DC."""

    distributions: Sequence[Distribution]
    dc: int | Target | None = None

    @property
    def target(self) -> Target | None:
        """Which totals pass, if there is a DC and the total alone decides."""
        target = meeting(self.dc) if isinstance(self.dc, int) else self.dc
        return target if target and target.goes_by_totals and target.dc is not None else None

    @property
    def totals(self) -> int:
        """At most how many there are, in all."""
        return sum((each.max - each.min) // each.step + 1 for each in self.distributions)

    @classmethod
    def holding(cls, result: "OddsTable | Distribution") -> "OddsTable":
        """The `result` as a table, if it is not one already."""
        return cls([result]) if isinstance(result, Distribution) else result

    @classmethod
    @checked
    def of(cls, expressions: Sequence[str], dc: int | Target | None = None) -> "OddsTable":
        """The odds of these `expressions`, within one work limit, perhaps against a `dc`."""
        if not expressions:
            raise NotAllowedError("There is nothing to work out. Give dice, such as 2d6.")
        if len(expressions) > MOST_EXPRESSIONS:
            raise LimitError(
                f"At most {MOST_EXPRESSIONS} expressions fit side by side. Give fewer."
            )
        # A typo in the last should not wait for the odds of the first.
        trees = [parse_typed(expression)[0] for expression in expressions]
        work = Work.current()
        return cls([odds_of_tree(tree, work) for tree in trees], dc)
