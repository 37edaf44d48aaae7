"""Tries a ruleset's outcomes on many rolls, for a roll with none or an outcome with no roll."""

from collections.abc import Iterator, Mapping
from itertools import product

from rollwright.dice.formulas import Column
from rollwright.dice.limits import size_of
from rollwright.dice.tree import Number, variables_in, walk
from rollwright.dice.weights import sharing_work
from rollwright.errors import LimitError, NotAllowedError, listed
from rollwright.files.reading import Problems
from rollwright.rules.judging.criteria import Criterion, first_holding
from rollwright.rules.judging.falls import Falls
from rollwright.rules.judging.target import Target
from rollwright.rules.modifiers import Binder, Edge
from rollwright.rules.rulesets.dice_rules import STAND_INS
from rollwright.rules.rulesets.ruleset import Ruleset

_RATINGS = (3, 1, 2, 0, 4, 6, 10, -1, -5, 20, 40, 60, 100, 120)
_EDGES: tuple[Edge, ...] = (None, "advantage", "disadvantage")
_EXTRAS = (0, -5, 5)
_MOST_DICE = 40
_MOST_DCS = 100
_MOST_STEPS = 1_000_000
_SHARE_OF_WORK = 0.25


def try_outcomes(rules: Ruleset, problems: Problems) -> None:
    """No outcome is blamed for being unseen unless every trial could be made."""
    degrees, trial = rules.scale.degrees, _Trial(rules)
    with sharing_work(_SHARE_OF_WORK):
        for is_thorough in (False, True):
            if unjudged := trial.run(is_thorough):
                remedy = "Cover it, or leave one outcome without a condition, to take the rest."
                problems.add("outcomes", f"No outcome is for {unjudged}. {remedy}")
                return
            if trial.has_seen_all or not trial.is_whole:
                return
    for shift in trial.idle:
        problems.add(f"shifts.{shift.name}", "It can never happen: no roll meets its condition.")
    for place in sorted(trial.unseen):
        problems.add(
            f"outcomes.{degrees[place].name}",
            "It can never happen: no roll meets its condition, or an earlier outcome takes them "
            "all. The first outcome that fits is the one that counts.",
        )


class _Trial:
    def __init__(self, rules: Ruleset) -> None:
        self._rules, scale = rules, rules.scale
        formulas = (each for criterion in scale.criteria for each in criterion.formulas)
        self._numbers = {e.value for tree in formulas for e in walk(tree) if isinstance(e, Number)}
        self._covers_all = any(not (each.when or each.always) for each in scale.degrees)
        self._steps = 0
        self.unseen = {*range(len(scale.degrees))}
        self.idle = [*scale.shifts]
        self.is_whole = True

    @property
    def has_seen_all(self) -> bool:
        return not (self.unseen or self.idle)

    def run(self, is_thorough: bool) -> str | None:
        """It describes the first roll that has no outcome."""
        scale = self._rules.scale
        for rating, falls in self._checks(is_thorough):
            for dc in self._dcs(falls, is_thorough) if scale.takes_dc else [None]:
                target = Target(dc, False, scale, rating)
                for cases in falls.cases(scale.reads)[0]:
                    values = target.values(cases.values)
                    places = scale.places(values)
                    if len(scale.degrees) in places:
                        return _case_text(values, scale.reads, places.index(len(scale.degrees)))
                    self.unseen -= {*places}
                    self.idle = [each for each in self.idle if not _holds_ever(each.when, values)]
                    self._steps += scale.cost([cases])
                if self._steps > _MOST_STEPS:
                    self.is_whole = False
                if self._steps > _MOST_STEPS or (self._covers_all and self.has_seen_all):
                    return None
        return None

    def _checks(self, is_thorough: bool) -> Iterator[tuple[int, Falls]]:
        rules, check = self._rules, self._rules.check
        near = sorted({number + step for number in self._numbers for step in (-1, 0, 1)})
        ratings = dict.fromkeys(
            [*_RATINGS, *near, *(-each for each in near)] if is_thorough else _RATINGS
        )
        extras = (0,) if check.adds_rating or check.plus_changes_rating else _EXTRAS
        edges = _EDGES if is_thorough else _EDGES[:1]
        for edge, binder, extra, rating in product(edges, self._binders(), extras, ratings):
            try:
                die = check.die_for(binder, rating if check.has_rating else None, edge)
                added = Number(rating if check.adds_rating else extra)
                if size_of(die).dice <= _MOST_DICE:
                    (falls := Falls(die, (added,), rules.scale.counts)).cases(rules.scale.reads)
                    yield rating, falls
                elif max(self._numbers, default=0) > _MOST_DICE // 4:  # it may take that many
                    self.is_whole = False
            except NotAllowedError:  # nobody can roll at that rating
                continue
            except LimitError:
                self.is_whole = False

    def _binders(self) -> list[Binder]:
        """If the dice depend on more than the rating, the best character is tried too."""
        rules, bare = self._rules, self._rules.bare_binder
        dice = (rules.check.die, rules.check.at_zero, *rules.check.edges.values())
        trees = (each for each in dice if each and not isinstance(each, int))
        if {name for each in trees for name in variables_in(each)} <= {*STAND_INS}:
            return [bare]
        best = {each.name: rules.modifier_of(rules.scores[-1]) for each in rules.abilities}
        levels = sorted({(rules.highest_level + 1) // 2, rules.highest_level})
        return [bare, *(Binder({**bare.values, **rules.variables(e, best)}) for e in levels)]

    def _dcs(self, falls: Falls, is_thorough: bool) -> list[int]:
        """Even with wide gaps between them, these reach every margin that a condition names."""
        odds, reach = falls.odds, max(map(abs, self._numbers), default=0) + 1
        gap = 1 if is_thorough else odds.max - odds.min + 1
        span = range(odds.min - reach, odds.max + reach + gap, gap)
        return [*span[:: len(span) // _MOST_DCS + 1], *self._numbers]


def _holds_ever(criterion: Criterion, values: Mapping[str, Column]) -> bool:
    return 0 in first_holding([criterion], values)


def _case_text(values: Mapping[str, Column], reads: frozenset[str], at: int) -> str:
    shown = (
        f"@{name} = {column[at] if isinstance(column, list) else column}"
        for name, column in values.items()
        if name in reads or name == "total"
    )
    return f"a roll with {listed(shown)}"
