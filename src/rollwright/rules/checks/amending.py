"""Changes a check after it is rolled. The dice that are not touched stand as they fell."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rollwright.dice.odds import odds_of_tree
from rollwright.dice.parser import parse
from rollwright.dice.printer import notation
from rollwright.dice.sources import Source
from rollwright.dice.tree import (
    Extreme,
    Negation,
    Node,
    Number,
    Sum,
    label_of,
    negated,
    unlabelled,
)
from rollwright.errors import NotAllowedError
from rollwright.rules.checks.check import Check, rating_terms
from rollwright.rules.checks.check_die import CheckDie, Fallen, fallen_in, replayed
from rollwright.rules.checks.plan import rating_from, sourced
from rollwright.rules.checks.rejudging import refuse_other_rules, rejudged
from rollwright.rules.checks.terms import Term, roll_term
from rollwright.rules.effects import Effect
from rollwright.rules.judging.falls import Falls, shown_by, unrolled
from rollwright.rules.judging.standings import Standing, standings
from rollwright.rules.modifiers import ROLES, Binder, SetAside, merge
from rollwright.rules.rulesets.ruleset import Ruleset


class _Part(Struct, frozen=True):
    """What is added to the check die in the amended check."""

    source: str
    whole: Node
    """What it would have been, had it been so from the start."""
    to_roll: Node
    """The same, with a number for whatever has fallen already."""
    standing: Term | None = None
    """The term itself, if nothing touches it."""


class Amendment:
    """A check, and what is yet to be rolled for it. Its odds and its roll both read the parts."""

    def __init__(self, check: Check, rules: Ruleset, bind: Binder) -> None:
        if not check.terms:
            raise NotAllowedError("That check needed no roll, so there is nothing to amend.")
        refuse_other_rules(check, rules)
        self._check, self._rules, self._bind = check, rules, bind
        self._die: CheckDie | None = None  # until something touches it
        self._added = [
            _Part(term.source, parse(term.expression)[0], Number(term.value), term)
            for term in check.terms[1:]
        ]

    def set_dc(self, dc: int) -> None:
        self._check = replace(self._check, dc=dc)

    def reroll(self) -> None:
        self._die = replace(self._check_die(), fallen=(), spare=())

    def add(self, effect: Effect) -> None:
        """It is refused if it could change nothing."""
        before, rules = self._state(), self._rules.check
        merged = merge([(effect.name, replace(effect, reroll=0, floor=0))], "all", self._bind)
        rules.refuse_harmful_dice(merged.terms)
        rated = merged.terms if rules.plus_changes_rating else ()
        if merged.edge or effect.reroll or effect.floor or rated:
            old = self._check_die()
            die = old.with_edge(merged.edge).with_rerolls(effect.name, effect.reroll, effect.floor)
            if die.edge != old.edge:
                undone = map(negated, rules.edge_terms(old.edge))
                rated = (*undone, *rules.edge_terms(die.edge), *rated)
            die = self._with_rating_terms(die, rated)
            if die != old and (rated or not self._is_as_it_fell(die)):
                self._die = die
        for term in () if rules.plus_changes_rating else merged.terms:
            self._add_term(label_of(term) or "", unlabelled(term))
        if self._state() == before:
            raise NotAllowedError(f"{effect.name or 'That'} would change nothing in this roll.")
        self._check = replace(
            self._check, effects=(*self._check.effects, *filter(None, [effect.name]))
        )

    def chance(self, to_reach: Standing | None = None) -> Fraction | None:
        """Of success, given what has fallen; or in a contest, of a standing. None with no DC."""
        scale, rest = self._rules.scale, tuple(part.to_roll for part in self._added)
        rating = (self._die or self._check).rating
        target = self._rules.target(self._check.dc, rating)
        results = self._die.chances() if self._die else {self._as_it_fell(): Fraction(1)}
        chance = Fraction(0)
        for (natural, faces), share in results.items():
            shown = shown_by(natural, faces, scale.counts)
            shown = unrolled(scale.counts) if self._check.is_passive else shown
            falls = Falls(Number(natural), rest, scale.counts, shown)
            if to_reach is not None:
                ways = standings(falls, scale, rating)
                enough = sum(count for each, count in ways.items() if each >= to_reach)
                chance += share * Fraction(enough, sum(ways.values()))
            elif target:
                chance += share * target.chance(falls)
        return chance if target or to_reach else None

    def rolled(self, source: Source) -> Check:
        """The caller finishes the source."""
        check, die = self._check, self._die
        first, spare = die.rolled(source) if die else (check.terms[0], check.spare_dice)
        added = (
            part.standing
            or replace(
                roll_term(part.source, part.to_roll, source), expression=notation(part.whole)
            )
            for part in self._added
        )
        terms = (first, *added)
        whole = Sum((parse(first.expression)[0], *(part.whole for part in self._added)))
        amended = replace(
            check,
            terms=terms,
            spare_dice=spare,
            expression=notation(whole),
            edge=(die or check).edge,
            cancelled=(die or check).cancelled,
            rating=(die or check).rating,
            by_hand=check.by_hand or source.by_hand,
            notes=(),
        )
        return rejudged(amended, self._rules, check.dc)

    def _state(self) -> object:
        return self._die, [*self._added]

    def _check_die(self) -> CheckDie:
        return self._die or CheckDie.of(self._check, self._rules.check, self._bind)

    def _as_it_fell(self) -> Fallen:
        return fallen_in(replayed(self._check.terms[0]))

    def _is_as_it_fell(self, die: CheckDie) -> bool:
        """Whether it needs no new die, and comes to what it does now."""
        now, then = self._die.settled if self._die else self._as_it_fell(), die.settled
        if now is None or then is None:
            return False
        return now == then if self._rules.scale.counts else now[0] == then[0]

    def _with_rating_terms(self, die: CheckDie, terms: Sequence[Node]) -> CheckDie:
        """Terms that change the rating. In a game that adds it, they change the total too."""
        change = rating_from(terms, self._rules)
        if self._rules.check.adds_rating:
            for term in terms:
                self._add_term(*sourced(term))
        else:
            shown = rating_terms(terms)
            self._check = replace(self._check, rating_terms=(*self._check.rating_terms, *shown))
        if die.rating is None:
            return die
        return replace(die, rating=die.rating + change)

    def _add_term(self, source: str, tree: Node) -> None:
        """The ruleset's limit on Bonus and Malus Dice still holds."""
        new, counting = _Part(source, tree, tree), self._rules.settings.extra_dice
        role = next((each for each in ROLES if source.startswith(each)), None)
        places = [
            at for at, part in enumerate(self._added) if role and part.source.startswith(role)
        ]
        if counting == "all" or not places:
            self._added.append(new)
            return
        old = self._added[places[0]]
        if counting == "highest-roll":
            whole, to_roll = (
                _higher(getattr(old, each), tree, role) for each in ("whole", "to_roll")
            )
            self._added[places[0]] = _Part(f"{role}, highest", whole, to_roll)
        elif _size(tree) > _size(old.whole):
            aside = SetAside(old.source, notation(old.whole).lstrip("-"))
            self._check = replace(self._check, set_aside=(*self._check.set_aside, aside))
            self._added[places[0]] = new
        else:
            raise NotAllowedError(
                f"Only the largest {role} counts, and this roll has one as large."
            )


def _higher(old: Node, new: Node, role: str | None) -> Node:
    if role == "Malus Die":
        return negated(Extreme("max", (negated(old), negated(new))))
    return Extreme("max", (old, new))


def _size(die: Node) -> int:
    return odds_of_tree(negated(die) if isinstance(die, Negation) else die).max
