"""What a comparison can ask of each check, and the rows that answer it."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import repeat

from msgspec import Struct

from rollwright.errors import NotAllowedError, quoted
from rollwright.rules.checks.pairing import Chances, Judge
from rollwright.rules.judging.target import DegreeChance, two_degrees
from rollwright.rules.studies.curve import Curve
from rollwright.rules.studies.series import Series

_PERCENT = re.compile(r"\s*([0-9]{1,3}(?:[.,][0-9]{1,12})?|\.[0-9]{1,12})\s*(%?)\s*")


class Row(Struct, frozen=True, gc=False):
    """One training in one ruleset, at one level, one modifier and one DC."""

    series: Series
    dc: int | None
    """None in a contest, in a game with no DCs, or if no DC is the hardest for a wanted chance."""
    chance: float
    """Of success, or of winning a contest."""
    matched_to: Series | None = None
    """The reference, if DCs were asked for."""
    contest: Chances | None = None
    base: "Row | None" = None
    """The same without the house rules, if they change it."""

    @property
    def rules(self) -> str:
        return self.series.rules

    @property
    def tier(self) -> str:
        """A tier's name, or `points-2`, or `expertise-2` for those points with Expertise."""
        return self.series.tier

    @property
    def level(self) -> int:
        return self.series.level

    @property
    def modifier(self) -> int:
        return self.series.modifier

    @property
    def mean(self) -> float:
        return self.series.curve.mean

    @property
    def dice(self) -> int:
        """How many dice the check rolls."""
        return self.series.curve.dice

    @property
    def rulings(self) -> tuple[str, ...]:
        """The rulings and house rules that these figures rest on."""
        return self.series.rulings

    @property
    def matching_dc(self) -> int | None:
        """The DC at which this has the chance nearest to the reference's at `dc`."""
        if self.matched_to is None or self.dc is None:
            return None
        return self.series.curve.matching(self.matched_to.curve.chances([self.dc])[0], self.dc)

    @property
    def difference(self) -> float | None:
        """What the house rules add to the chance, if they change this check."""
        return round(self.chance - self.base.chance, 12) if self.base else None

    @property
    def is_judged(self) -> bool:
        """Whether its chance is that of success at its `dc`, or in a game that needs none."""
        return not self.contest and (self.dc is not None or not self.series.curve.takes_dc)

    @property
    def exact_chance(self) -> Fraction | None:
        if self.contest:
            return self.contest.first
        return self.series.curve.exact_chance(self.dc) if self.is_judged else None

    @property
    def named_degrees(self) -> tuple[DegreeChance, ...]:
        """The chance of each outcome, if the rules name theirs."""
        return self.series.curve.degrees(self.dc) if self.is_judged else ()

    @property
    def degrees(self) -> tuple[DegreeChance, ...]:
        """The same, or else the chances of success and failure."""
        chance = self.exact_chance if self.is_judged else None
        return () if chance is None else self.named_degrees or two_degrees(chance)

    def __repr__(self) -> str:
        return f"<Row {self.series.name}, level {self.level}, DC {self.dc}: {self.chance}>"


class AtDcs:
    """The chance at each DC. Levels that roll the same dice share a curve, and so its figures."""

    def __init__(self, dcs: Sequence[int]) -> None:
        self._dcs = dcs
        self._chances = cache(lambda curve: curve.chances(dcs or [0]))

    def rows(self, series: Series, reference: Series) -> list[Row]:
        curve, chances = series.curve, self._chances(series.curve)
        if not curve.takes_dc:
            return [Row(series, None, each) for each in chances]
        return [*map(Row, repeat(series), self._dcs, chances, repeat(reference))]


class ForChance:
    """The hardest DC that leaves a wanted chance."""

    def __init__(self, wanted: float) -> None:
        self._wanted = wanted

    def rows(self, series: Series, reference: Series) -> list[Row]:
        curve = series.curve
        if not curve.takes_dc:
            return [Row(series, None, float(curve.exact_chance(None)))]
        if (dc := curve.hardest_for(self._wanted)) is not None:
            return [Row(series, dc, curve.chances([dc])[0])]
        worst, best = sorted(curve.chances(curve.span))
        return [Row(series, None, worst if worst >= self._wanted else best)]


class InContest:
    """The chance of beating the reference."""

    def __init__(self) -> None:
        self._chances = cache(_contest)

    def rows(self, series: Series, reference: Series) -> list[Row]:
        chances = self._chances(series.curve, reference.curve)
        return [Row(series, None, float(chances.first), contest=chances)]


def _contest(own: Curve, other: Curve) -> Chances:
    judge = Judge(own.plan.rules.settings.ties, [own.plan.rules, other.plan.rules])
    return judge.chances([own.plan], [other.plan])


def wanted_chance(percent: float | str) -> float:
    """From 0 to 1. A number below 1 could be meant either way, so it needs its % sign."""
    found = _PERCENT.fullmatch(text := str(percent))
    number = Fraction(found[1].replace(",", ".")) if found else 0
    if not (found and 0 < number <= 100):
        problem = (
            f"{quoted(text)} is no chance. Give a percentage above 0 and up to 100, such as 65."
        )
        raise NotAllowedError(problem).about("chance")
    if number < 1 and not found[2]:
        problem = f"A chance is a percentage. Write {float(number * 100):g}, or else {text}%."
        raise NotAllowedError(problem).about("chance")
    return float(number / 100)
