"""A game's outcomes for one roller at one DC: the verdict on a roll, and the chance of each."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

from msgspec import Struct

from rollwright.dice.distribution import Distribution
from rollwright.dice.formulas import Column, value_of
from rollwright.errors import NotAllowedError
from rollwright.rules.judging.falls import Falls, Shown
from rollwright.rules.judging.scale import MEET_OR_BEAT, TWO_DEGREES, Scale


class DegreeChance(Struct, frozen=True):
    """One outcome, and its chance."""

    name: str
    success: bool
    chance: Fraction


class _Bands(Struct, frozen=True):
    """The outcomes as runs of totals."""

    starts: Sequence[int]
    """Where each run begins, but for the first."""
    places: Sequence[int]


class Target(Struct, frozen=True, dict=True):
    """What a roll must do for each outcome."""

    dc: int | None
    automatic: bool = False
    """Whether the DC is so low that the rules ask for no roll."""
    scale: Scale = MEET_OR_BEAT
    rating: int | None = None

    @cached_property
    def _bands(self) -> _Bands | None:
        """There are some if the total alone decides. They spare a look at every total."""
        scale = self.scale
        if self.automatic:
            return _Bands((), [max(at for at, each in enumerate(scale.degrees) if each.success)])
        if scale.edges is None:
            return None
        fixed = {"dc": self.dc or 0, "rating": self.rating or 0}
        edges = [value_of(each, fixed) for each in scale.edges]
        totals = sorted({edge + step for edge in edges or [0] for step in (-1, 0, 1)})
        places = scale.places(self.values({"total": totals}))
        changes = [at for at in range(1, len(totals)) if places[at] != places[at - 1]]
        return _Bands([totals[at] for at in changes], [places[at] for at in (0, *changes)])

    @property
    def goes_by_totals(self) -> bool:
        """Whether a total alone tells the outcome, whatever the dice showed."""
        return self._bands is not None

    def values(self, of_dice: Mapping[str, Column]) -> dict[str, Column]:
        """All that a condition can read, given the values `of_dice`."""
        values = {"dc": self.dc or 0, "rating": self.rating or 0, **of_dice}
        return values | {"margin": self.scale.margin(values)}

    def place(self, total: int, shown: Shown | None = None) -> int:
        """The outcome of a `total`. With no bands, it needs what the die has `shown`."""
        if bands := self._bands:
            place = bands.places[bisect_right(bands.starts, total)]
        else:
            (place,) = self.scale.places(self.values({"total": [total], **(shown or {})}))
        if place == len(self.scale.degrees):
            raise unjudged()
        return place

    def shifts(self, total: int, shown: Shown) -> tuple[str, ...]:
        """What moved the outcome of a `total` whose die has `shown` this, if it was moved."""
        values = self.values({"total": total, **shown})
        names = tuple(each.name for each in self.scale.shifts if each.when.holds(values))
        was = names and self.scale.unshifted(self.values({"total": [total], **shown}))
        return names if was != [self.place(total, shown)] and not self.automatic else ()

    def passes(self, total: int) -> bool:
        """Whether this `total` succeeds, where the total alone decides."""
        return self.scale.degrees[self.place(total)].success

    def ways(self, dice: Falls | Distribution) -> list[int]:
        """How many ways these `dice` have to reach each place. Totals alone need bands."""
        ways = [0] * (len(self.scale.degrees) + 1)
        if (bands := self._bands) and not bands.starts:  # it spares the odds
            ways[bands.places[0]] = 1
        elif bands:
            odds = dice.odds if isinstance(dice, Falls) else dice
            reached = [odds.all_ways, *map(odds.ways_from, bands.starts), 0]
            for at, place in enumerate(bands.places):
                ways[place] += reached[at] - reached[at + 1]
        else:
            assert isinstance(dice, Falls)
            for cases in self.scale.cases(dice):
                own = [0] * len(ways)
                places = self.scale.places(self.values(cases.values))
                for place, its_ways in zip(places, cases.ways, strict=True):
                    own[place] += its_ways
                ways = [each + more * cases.times for each, more in zip(ways, own, strict=True)]
        return ways

    def chances(self, dice: Falls | Distribution) -> tuple[Fraction, tuple[DegreeChance, ...]]:
        """The chance of success with these `dice`, and of each outcome that the rules name."""
        *ways, left_over = self.ways(dice)
        if left_over:
            raise unjudged()
        pairs, all_ways = [*zip(self.scale.degrees, ways, strict=True)], sum(ways)
        chance = Fraction(sum([ways for each, ways in pairs if each.success]), all_ways)
        if not self.scale.is_named:
            return chance, ()
        return chance, tuple(
            DegreeChance(each.name, each.success, Fraction(ways, all_ways)) for each, ways in pairs
        )

    def chance(self, dice: Falls | Distribution) -> Fraction:
        """The chance of success with these `dice`."""
        return self.chances(dice)[0]


def two_degrees(chance: Fraction) -> tuple[DegreeChance, ...]:
    """For rules that name no outcomes, from their `chance` of success."""
    return tuple(
        DegreeChance(e.name, e.success, chance if e.success else 1 - chance) for e in TWO_DEGREES
    )


@lru_cache(maxsize=4096)
def meeting(dc: int, automatic: bool = False) -> Target:
    """The usual target. It is kept, so that its bands are."""
    return Target(dc, automatic)


def unjudged() -> NotAllowedError:
    return NotAllowedError(
        "The rules give no outcome to some rolls of this check. Leave one outcome without a "
        "condition, and it takes those."
    )
