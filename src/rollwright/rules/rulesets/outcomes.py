"""Builds the parts of a ruleset that say how a check is rolled and judged."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from rollwright.dice.parser import parse
from rollwright.dice.tree import Node, Pool, Variable, variables_in
from rollwright.errors import UnknownNameError, listed
from rollwright.files.reading import Problems
from rollwright.rules.judging.criteria import Criterion, fixed_formula
from rollwright.rules.judging.falls import Counts
from rollwright.rules.judging.scale import (
    MEET_OR_BEAT,
    TWO_DEGREES,
    VARIABLES,
    Degree,
    DegreeShift,
    Scale,
)
from rollwright.rules.modifiers import Edge
from rollwright.rules.rulesets.dice_rules import STAND_INS, DieRules, WorkRules
from rollwright.rules.rulesets.shape import RulesetFile, WorkEntry
from rollwright.values.names import Names, slug, variable_name

MOST_OUTCOMES = 20
MOST_COUNTS = 4
MOST_PARTS = 500

D20 = Pool(1, 20)
_D20_WORK = WorkEntry(setback="@natural = 1", breakthrough="@natural = 20", extra="1d20")
_D20_PLANNED = (20, 28)


class OutcomeReader(Struct, frozen=True):
    file: RulesetFile
    problems: Problems

    def scale(self) -> Scale:
        file, under = self.file, self.file.check.better == "lower"
        for section, most in (
            ("outcomes", MOST_OUTCOMES),
            ("shifts", MOST_OUTCOMES),
            ("counts", MOST_COUNTS),
        ):
            if len(getattr(file, section)) > most:
                self.problems.add(section, f"There can be at most {most}. Remove some.")
                return MEET_OR_BEAT
        counts = self._counts()
        known = [*VARIABLES, *counts]
        degrees = (*self._degrees(known),) or TWO_DEGREES
        shifts = tuple(
            DegreeShift(name, when, entry.by)
            for name, entry in file.shifts.items()
            for when in self._criteria(f"shifts.{name}.when", entry.when, known)
        )
        scale = Scale(degrees, shifts, counts, under, file.check.contest == "margin")
        if scale.by_margin and not under:
            self.problems.add(
                "check.contest", "Only a game that rolls under has such a margin. Leave it out."
            )
        if scale.size > MOST_PARTS:
            problem = f"Their conditions can have {MOST_PARTS} numbers and variables in all."
            self.problems.add("outcomes", f"{problem} Shorten them.")
        return MEET_OR_BEAT if scale == MEET_OR_BEAT else scale

    def _counts(self) -> Counts:
        counts = {}
        for name, faces in self.file.counts.items():
            if variable_name(name) in VARIABLES:
                self.problems.add(f"counts.{name}", f"@{name} already has a meaning. Rename it.")
            else:
                counts[variable_name(name)] = frozenset(faces)
        return counts

    def _degrees(self, known: Collection[str]) -> list[Degree]:
        degrees: list[Degree] = []
        for name, entry in self.file.outcomes.items():
            where, place = f"outcomes.{name}", len(degrees)
            when, always = (
                next(self._criteria(f"{where}.{field}", getattr(entry, field), known), None)
                for field in ("when", "always")
            )
            if entry.above:
                with self.problems.at(f"{where}.above"):
                    place = degrees.index(Names("earlier outcome", degrees).exact(entry.above))
            degrees.insert(place, Degree(slug(name), entry.success, when, always))
        successes = [each.success for each in degrees]
        if degrees and len({*successes}) == 1:
            self.problems.add(
                "outcomes",
                "List every outcome, from the best to the worst. At least one needs "
                "success = true, and at least one must fail.",
            )
        elif successes != sorted(successes, reverse=True):
            late = degrees[successes.index(True, successes.index(False))].name
            self.problems.add(
                f"outcomes.{late}",
                "It succeeds, and comes after a failure. List outcomes from the best to the "
                'worst, or place this one with above = "...".',
            )
        return degrees

    def _criteria(self, where: str, text: str, known: Collection[str]) -> Iterator[Criterion]:
        """One, unless there is no text or it cannot be read."""
        return iter(self.problems.each(where, filter(None, [text]), lambda _: _read(text, known)))

    def work(self, scale: Scale, die: Node) -> WorkRules:
        """A d20 has the designer's rules for whatever the file leaves out."""
        entry, usual = self.file.work, _D20_WORK if die == D20 else WorkEntry()
        known = [each for each in (*VARIABLES, *scale.counts) if each != "dc"]
        if not scale.rolls_under:
            known.remove("margin")
        if not scale.takes_dc:
            known += [variable_name(each.name) for each in scale.degrees]

        def text_of(field: str) -> str:
            own = getattr(entry, field)
            return (getattr(usual, field) if own is None else own) or ""

        events = {
            event: criterion
            for event in ("setback", "breakthrough")
            for criterion in self._criteria(f"work.{event}", text_of(event), known)
        }
        progress: Node = Variable("margin" if scale.rolls_under else "total")
        extra = None
        with self.problems.at("work.progress"):
            if entry.progress:
                progress = _using_only(known, fixed_formula(entry.progress))
        with self.problems.at("work.extra"):
            if text_of("extra"):
                extra = _using_only((), parse(text_of("extra"))[0])
        return WorkRules(
            progress=progress,
            events=events,
            extra=extra,
            planned=_D20_PLANNED if die == D20 and progress == Variable("total") else None,
        )

    def die_rules(
        self, dice: dict[str, Node], scale: Scale, work: WorkRules, own_variables: Iterable[str]
    ) -> DieRules:
        """`dice` has each formula under [check], by its key."""
        entry, read = (
            self.file.check,
            {name for each in dice.values() for name in variables_in(each)},
        )
        judged = scale.reads | scale.with_margin(work.reads)
        is_shadowed = "rating" in own_variables
        shapes_die = "at_zero" in dice or any(
            each in read for each in STAND_INS if not (is_shadowed and each == "rating")
        )
        adds_rating = not (shapes_die or scale.rolls_under)
        adds_rating = adds_rating if entry.add_rating is None else entry.add_rating
        edges: dict[Edge, Node | int | None] = {}
        for edge in ("advantage", "disadvantage"):
            if (given := getattr(entry, edge)) is not None:
                edges[edge] = given if isinstance(given, int) else dice.get(edge)
            elif judged & {"dice", *scale.counts}:  # two rolls would both be counted
                edges[edge] = None
        has_rating = shapes_die or not adds_rating or "rating" in judged
        if has_rating and is_shadowed:
            self.problems.add("check", "@rating is also a table or an ability. Rename that.")
        if entry.plus == "rating" and adds_rating:
            self.problems.add("check.plus", "The rating is added to the total. Leave this out.")
        return DieRules(
            die=dice["die"],
            at_zero=dice.get("at_zero"),
            edges=edges,
            rolls_under=scale.rolls_under,
            has_rating=has_rating,
            adds_rating=adds_rating,
            plus_changes_rating=entry.plus == "rating" if entry.plus else not adds_rating,
        )


def _read(text: str, known: Collection[str]) -> Criterion:
    criterion = Criterion.read(text)
    for formula in criterion.formulas:
        _using_only(known, formula)
    return criterion


def _using_only(known: Collection[str], formula: Node) -> Node:
    for name in variables_in(formula):
        if name not in known:
            choices = listed((f"@{each}" for each in known), "or") if known else "a number"
            raise UnknownNameError(f"@{name} has no value here. Use {choices}.")
    return formula
