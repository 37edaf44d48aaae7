"""Throws one pool, and remembers enough to show every die afterwards."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from rollwright.dice.limits import MOST_EXPLOSIONS
from rollwright.dice.sources import Source
from rollwright.dice.tree import Pool

Roller: TypeAlias = Callable[[Source, list["Throw"]], int]
"""Rolls part of an expression: notes its throws in the list, and returns its value."""


class Die(Struct, frozen=True, omit_defaults=True):
    """One die as it fell."""

    sides: int
    face: int
    kept: bool
    """False if it was dropped or rerolled."""
    rerolled: bool = False
    exploded: bool = False


class Throw(Struct, frozen=True):
    """One pool as it fell. A place is an index into `faces`."""

    pool: Pool
    faces: Sequence[int]
    """Every face, in the order rolled."""
    values: Sequence[int]
    """What each die came to, before keeping and counting."""
    chains: Sequence[Sequence[int]] | None = None
    """The places that make up each value. None if each face is one value."""
    exploded: Sequence[int] = ()
    """The places that exploded."""

    def dice(self) -> list[Die]:
        """Every die, in the order rolled."""
        if self.chains is None and not (self.exploded or self.pool.shares_units):
            sides, dropped = self.pool.sides, {*self._dropped()}
            return [Die(sides, face, at not in dropped) for at, face in enumerate(self.faces)]
        kept: list[bool | None] = [None] * len(self.faces)
        for chain, its_kept in zip(self._chains(), self._kept(), strict=True):
            for place in chain:
                kept[place] = its_kept
        exploded = set(self.exploded)
        sizes = [self.pool.sides, *[10 if self.pool.shares_units else self.pool.sides] * len(kept)]
        return [
            Die(sizes[place], face, bool(kept[place]), kept[place] is None, place in exploded)
            for place, face in enumerate(self.faces)
        ]

    def first_faces(self) -> list[int]:
        return [self.faces[chain[0]] for chain in self._chains()[: self.pool.count]]

    def marks(self) -> list[str]:
        """Each die as the working shows it: `4`, `~1~`, `6!`, `6!+2`, `1->2`, `8*`."""
        pool = self.pool
        marks = [*map(str, self.faces)]
        if self.chains is None and not (pool.selections or pool.counted or pool.clamps):
            return marks
        for place in self.exploded:
            marks[place] += "!"
        if self.chains is None:
            return self._annotated(marks)
        shown = self._annotated(["+".join([marks[at] for at in chain]) for chain in self.chains])
        slots = [f"~{mark}~" for mark in marks]  # whatever no chain claims was rerolled
        for chain, mark in zip(self.chains, shown, strict=True):
            for place in chain:
                slots[place] = ""
            slots[chain[0]] = mark
        return [slot for slot in slots if slot]

    def _annotated(self, marks: list[str]) -> list[str]:
        """One mark for each value, with what a floor, cap, drop or count made of it."""
        pool = self.pool
        if pool.clamps or pool.shares_units:
            for index, (chain, value) in enumerate(zip(self._chains(), self.values, strict=True)):
                if value != sum([self.faces[place] for place in chain]):
                    marks[index] += f"->{value}"
        if pool.counted:
            low, high = pool.counted.bounds
            for index, (value, kept) in enumerate(zip(self.values, self._kept(), strict=True)):
                if kept and low <= value <= high:
                    marks[index] += "*"
        for index in self._dropped():
            marks[index] = f"~{marks[index]}~"
        return marks

    def _chains(self) -> Sequence[Sequence[int]]:
        return self.chains or [(place,) for place in range(len(self.faces))]

    def _dropped(self) -> list[int]:
        if not self.pool.selections:
            return []
        count = len(self.values)
        ranks = self.pool.kept_ranks(count)
        order = sorted(range(count), key=self.values.__getitem__)
        return order[: ranks.start] + order[ranks.start + len(ranks) :]

    def _kept(self) -> list[bool]:
        kept = [True] * len(self.values)
        for index in self._dropped():
            kept[index] = False
        return kept


def pool_roller(pool: Pool) -> Roller:
    count, sides, lowest = pool.count, pool.sides, pool.lowest
    score = _scorer(pool) if pool.selections or pool.counted else sum

    if pool.reroll or pool.explosion or pool.clamps or pool.shares_units:
        throwing = _percentile_throw if pool.shares_units else _eventful_throw

        def roll(source: Source, throws: list[Throw]) -> int:
            throw = throwing(pool, source)
            throws.append(throw)
            return score(throw.values)

    else:

        def roll(source: Source, throws: list[Throw]) -> int:
            faces = source.draw(count, sides, lowest)
            throws.append(Throw(pool, faces, faces))
            return score(faces)

    return roll


def _scorer(pool: Pool) -> Callable[[Sequence[int]], int]:
    """From the dice's values to the pool's: keep and drop, then add up or count."""
    usual_ranks = pool.kept_ranks(pool.count)
    bounds = pool.counted.bounds if pool.counted else None

    def score(values: Sequence[int]) -> int:
        if pool.selections:
            ranks = usual_ranks if len(values) == pool.count else pool.kept_ranks(len(values))
            values = sorted(values)[ranks.start : ranks.stop]
        if bounds is None:
            return sum(values)
        low, high = bounds
        return len([value for value in values if low <= value <= high])

    return score


def _percentile_throw(pool: Pool, source: Source) -> Throw:
    """A d100, and then each further tens die as a d10 whose 10 is the 00."""
    (first,), tens = source.draw(1, 100, 1), source.draw(pool.count - 1, 10, 1)
    others = [each % 10 * 10 + first % 10 or 100 for each in tens]
    return Throw(pool, [first, *tens], [first, *others])


def _eventful_throw(pool: Pool, source: Source) -> Throw:
    """Throw a pool whose dice may be rerolled, explode, or meet a floor or cap."""
    faces: list[int] = []
    places = _settle(pool, pool.count, source, faces)
    sparks = _explode(pool, places, source, faces) if pool.explosion else {}
    chains: Sequence[Sequence[int]] | None
    if len(faces) == pool.count:
        chains, values = None, faces
    elif pool.explosion and pool.explosion.compounds:
        chains = [_chain(place, sparks) for place in places]
        values = [sum([faces[place] for place in chain]) for chain in chains]
    else:
        standing = [*places, *sparks.values()]
        chains, values = [*zip(standing)], [faces[place] for place in standing]
    if pool.clamps:
        values = [*map(pool.clamp, values)]
    return Throw(pool, faces, values, chains, [*sparks])


def _settle(pool: Pool, count: int, source: Source, faces: list[int]) -> list[int]:
    """Throw and reroll so many dice onto the end of `faces`. Returns the places that stand."""
    places = [*range(len(faces), len(faces) + count)]
    faces += source.draw(count, pool.sides, pool.lowest)
    if pool.reroll is None:
        return places
    low, high = pool.reroll.condition.bounds
    unsettled: Sequence[int] = range(count)
    while unsettled := [die for die in unsettled if low <= faces[places[die]] <= high]:
        if pool.reroll.single:
            unsettled = [min(unsettled, key=lambda die: faces[places[die]])]
        for place, die in enumerate(unsettled, start=len(faces)):
            places[die] = place
        faces += source.draw(len(unsettled), pool.sides, pool.lowest)
        if pool.reroll.once:
            break
    return places


def _explode(pool: Pool, places: list[int], source: Source, faces: list[int]) -> dict[int, int]:
    """Explode in rounds. Maps each place that exploded to the place of the die that it added."""
    exploding = pool.exploding_faces
    low, beyond = exploding.start, exploding.stop
    sparks: dict[int, int] = {}
    for _ in range(MOST_EXPLOSIONS):
        bursting = [place for place in places if low <= faces[place] < beyond]
        if not bursting:
            break
        places = _settle(pool, len(bursting), source, faces)
        sparks.update(zip(bursting, places, strict=True))
    return sparks


def _chain(place: int, sparks: dict[int, int]) -> list[int]:
    chain = [place]
    while chain[-1] in sparks:
        chain.append(sparks[chain[-1]])
    return chain
