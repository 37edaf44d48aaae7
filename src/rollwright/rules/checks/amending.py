"""Changes a check after it is rolled. The dice that are not touched stand as they fell."""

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
    Pool,
    Sum,
    label_of,
    negated,
    unlabelled,
)
from rollwright.errors import NotAllowedError
from rollwright.rules.checks.check import Check, Term, roll_term
from rollwright.rules.effects import Effect
from rollwright.rules.modifiers import Binder, Edge, SetAside, merge, with_edge, with_rerolls
from rollwright.rules.rulesets.ruleset import Ruleset

_ROLES = ("Bonus Die", "Malus Die")


class _Part(Struct, frozen=True):
    """A term of the amended check."""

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
        self._parts = [
            _Part(term.source, parse(term.expression)[0], Number(term.value), term)
            for term in check.terms
        ]

    def set_dc(self, dc: int) -> None:
        self._check = replace(self._check, dc=dc, dc_name=self._rules.dc_name(dc))

    def reroll(self) -> None:
        die = self._die()
        self._parts[0] = _Part(die.source, die.whole, die.whole)

    def add(self, effect: Effect) -> None:
        """It is refused if it could change nothing."""
        before = [*self._parts]
        merged = merge(
            [(effect.name, replace(effect, reroll=0, floor=0))], Number(0), "all", self._bind
        )
        if merged.edge:
            self._add_edge(merged.edge)
        if effect.reroll or effect.floor:
            self._change_die(effect)
        for term in merged.terms:
            self._add_term(label_of(term) or "", unlabelled(term))
        if self._parts == before:
            raise NotAllowedError(f"{effect.name or 'That'} would change nothing in this roll.")
        self._check = replace(
            self._check, effects=(*self._check.effects, *filter(None, [effect.name]))
        )

    @property
    def chance(self) -> Fraction | None:
        """Of success, given what has fallen."""
        return self._chance_of(Sum(tuple(part.to_roll for part in self._parts)))

    def rolled(self, source: Source) -> Check:
        """The caller finishes the source."""
        terms = tuple(
            part.standing
            or replace(
                roll_term(part.source, part.to_roll, source), expression=notation(part.whole)
            )
            for part in self._parts
        )
        whole, dc = Sum(tuple(part.whole for part in self._parts)), self._check.dc
        target = None if dc is None else self._rules.target(dc)
        return replace(
            self._check,
            terms=terms,
            expression=notation(whole),
            chance=self._chance_of(whole),
            success=target.passes(sum(term.value for term in terms)) if target else None,
            automatic=bool(target and target.automatic),
            by_hand=self._check.by_hand or source.by_hand,
            notes=(),
        )

    def _chance_of(self, tree: Node) -> Fraction | None:
        dc = self._check.dc
        return None if dc is None else self._rules.target(dc).chance(odds_of_tree(tree))

    def _die(self) -> _Part:
        if self._check.is_passive:
            raise NotAllowedError("That check was passive, and has no die to change.")
        return self._parts[0]

    def _add_edge(self, edge: Edge) -> None:
        die, had = self._die(), self._check.edge
        if had == edge:
            return
        if had:  # they cancel out, so the die that was rolled first stands alone
            self._parts[0] = self._first_die_alone(die)
        else:
            again = _without_reroll(die.whole) if _used_its_reroll(die) else die.whole
            keep = Extreme("max" if edge == "advantage" else "min", (die.to_roll, again))
            self._parts[0] = _Part(f"{die.source}, with {edge}", _paired(die.whole, edge), keep)
        self._check = replace(self._check, edge=None if had else edge)

    def _first_die_alone(self, die: _Part) -> _Part:
        source = die.source.replace(f", with {self._check.edge}", "")
        dice = die.standing.dice if die.standing else ()
        if not (isinstance(die.whole, Pool) and len(dice) > 1 + _used_its_reroll(die)):
            raise NotAllowedError(
                f"This roll's {self._check.edge} can be cancelled only before it is made."
            )
        pool = die.whole
        face = dice[-1].face if dice[0].rerolled else dice[0].face
        alone = with_rerolls(Pool(1, pool.sides), _rerolls_up_to(pool), pool.floor or 0)
        return _Part(source, alone, Number(pool.clamp(face)))

    def _change_die(self, effect: Effect) -> None:
        die = self._die()
        whole, to_roll = die.whole, die.to_roll
        if not isinstance(whole, Pool):
            raise NotAllowedError(
                f"{effect.name} can be used on these dice only before they are rolled."
            )
        floor = max(effect.floor, whole.floor or 0)
        if (
            isinstance(to_roll, Number)
            and to_roll.value <= effect.reroll
            and not _used_its_reroll(die)
        ):
            to_roll = self._with_one_rerolled(die, whole)
        if not isinstance(to_roll, Number) or to_roll.value < effect.floor:
            to_roll = Extreme("max", (to_roll, Number(floor))) if floor else to_roll
            plain = replace(whole, reroll=None, floor=None)
            whole = with_rerolls(plain, max(effect.reroll, _rerolls_up_to(whole)), floor)
            self._parts[0] = _Part(f"{die.source}, {effect.name}", whole, to_roll)

    def _with_one_rerolled(self, die: _Part, pool: Pool) -> Node:
        faces = [each.face for each in die.standing.dice] if die.standing else []
        if len(faces) < 2:
            return Pool(1, pool.sides)
        better = self._check.edge == "advantage"
        return Extreme("max" if better else "min", (Number(max(faces)), Pool(1, pool.sides)))

    def _add_term(self, source: str, tree: Node) -> None:
        """The ruleset's limit on Bonus and Malus Dice still holds."""
        new, counting = _Part(source, tree, tree), self._rules.settings.extra_dice
        role = next((each for each in _ROLES if source.startswith(each)), None)
        places = [
            at for at, part in enumerate(self._parts) if role and part.source.startswith(role)
        ]
        if counting == "all" or not places:
            self._parts.append(new)
            return
        old = self._parts[places[0]]
        if counting == "highest-roll":
            whole, to_roll = (
                _higher(getattr(old, each), tree, role) for each in ("whole", "to_roll")
            )
            self._parts[places[0]] = _Part(f"{role}, highest", whole, to_roll)
        elif _size(tree) > _size(old.whole):
            aside = SetAside(old.source, notation(old.whole).lstrip("-"))
            self._check = replace(self._check, set_aside=(*self._check.set_aside, aside))
            self._parts[places[0]] = new
        else:
            raise NotAllowedError(
                f"Only the largest {role} counts, and this roll has one as large."
            )


def _paired(die: Node, edge: Edge) -> Node:
    if not (isinstance(die, Pool) and die.count == 1):
        return with_edge(die, edge)
    return with_rerolls(with_edge(Pool(1, die.sides), edge), _rerolls_up_to(die), die.floor or 0)


def _rerolls_up_to(pool: Pool) -> int:
    return pool.reroll.condition.value if pool.reroll else 0


def _used_its_reroll(die: _Part) -> bool:
    return any(each.rerolled for each in die.standing.dice) if die.standing else False


def _without_reroll(die: Node) -> Node:
    return replace(die, reroll=None) if isinstance(die, Pool) else die


def _higher(old: Node, new: Node, role: str | None) -> Node:
    if role == "Malus Die":
        return negated(Extreme("max", (negated(old), negated(new))))
    return Extreme("max", (old, new))


def _size(die: Node) -> int:
    return odds_of_tree(negated(die) if isinstance(die, Negation) else die).max
