"""Changes a check after it is rolled. The dice that are not touched stand as they fell."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rollwright.dice.distribution import Distribution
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
from rollwright.rules.checks.check import Check, Term, roll_term
from rollwright.rules.checks.check_die import CheckDie
from rollwright.rules.effects import Effect
from rollwright.rules.modifiers import Binder, SetAside, merge
from rollwright.rules.rulesets.ruleset import Ruleset

_ROLES = ("Bonus Die", "Malus Die")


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
        self._check, self._rules, self._bind = check, rules, bind
        self._die: CheckDie | None = None  # until something touches it
        self._added = [
            _Part(term.source, parse(term.expression)[0], Number(term.value), term)
            for term in check.terms[1:]
        ]

    def set_dc(self, dc: int) -> None:
        self._check = replace(self._check, dc=dc, dc_name=self._rules.dc_name(dc))

    def reroll(self) -> None:
        self._die = replace(self._check_die(), fallen=())

    def add(self, effect: Effect) -> None:
        """It is refused if it could change nothing."""
        before = self._die, [*self._added]
        merged = merge(
            [(effect.name, replace(effect, reroll=0, floor=0))], Number(0), "all", self._bind
        )
        if merged.edge or effect.reroll or effect.floor:
            die = self._check_die().with_edge(merged.edge)
            die = die.with_rerolls(effect.name, effect.reroll, effect.floor)
            is_same = (natural := die.settled) is not None and natural == self._natural()
            if die != self._check_die() and not is_same:
                self._die = die
        for term in merged.terms:
            self._add_term(label_of(term) or "", unlabelled(term))
        if (self._die, self._added) == before:
            raise NotAllowedError(f"{effect.name or 'That'} would change nothing in this roll.")
        self._check = replace(
            self._check, effects=(*self._check.effects, *filter(None, [effect.name]))
        )

    def chance(self, judge: Callable[[Distribution], Fraction]) -> Fraction:
        """Of whatever the `judge` gives the chance of, given what has fallen."""
        naturals = self._die.chances() if self._die else {self._check.terms[0].value: Fraction(1)}
        rest = [part.to_roll for part in self._added]
        shares = (
            share * judge(odds_of_tree(Sum((Number(natural), *rest))))
            for natural, share in naturals.items()
        )
        return sum(shares, Fraction(0))

    def rolled(self, source: Source) -> Check:
        """The caller finishes the source."""
        check, die = self._check, self._die
        first = die.rolled(source) if die else check.terms[0]
        added = (
            part.standing
            or replace(
                roll_term(part.source, part.to_roll, source), expression=notation(part.whole)
            )
            for part in self._added
        )
        terms = (first, *added)
        whole = Sum((parse(first.expression)[0], *(part.whole for part in self._added)))
        target = None if check.dc is None else self._rules.target(check.dc)
        return replace(
            check,
            terms=terms,
            expression=notation(whole),
            edge=(die or check).edge,
            cancelled=(die or check).cancelled,
            chance=target.chance(odds_of_tree(whole)) if target else None,
            success=target.passes(sum(term.value for term in terms)) if target else None,
            automatic=bool(target and target.automatic),
            by_hand=check.by_hand or source.by_hand,
            notes=(),
        )

    def _check_die(self) -> CheckDie:
        return self._die or CheckDie.of(self._check, self._bind(self._rules.die))

    def _natural(self) -> int | None:
        """None while a die has yet to fall."""
        return self._die.settled if self._die else self._check.terms[0].value

    def _add_term(self, source: str, tree: Node) -> None:
        """The ruleset's limit on Bonus and Malus Dice still holds."""
        new, counting = _Part(source, tree, tree), self._rules.settings.extra_dice
        role = next((each for each in _ROLES if source.startswith(each)), None)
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
