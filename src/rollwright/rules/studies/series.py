"""One ruleset's check for each way to be trained, at any level and modifier."""

from collections.abc import Callable, Sequence
from operator import itemgetter

from msgspec import Struct

from rollwright.arguments import copied
from rollwright.dice.parser import parse
from rollwright.dice.tree import Node, variables_in
from rollwright.dice.weights import Work
from rollwright.rules.checks.plan import formula_of, training_plan
from rollwright.rules.effects import Effect
from rollwright.rules.modifiers import Modifiers
from rollwright.rules.rulesets.loading import base_of
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.studies.curve import Curve
from rollwright.rules.studies.ranks import Rank, cap_of, ranks_of, variables_at
from rollwright.values.names import many


class Series(Struct, frozen=True, gc=False):
    """One training in one ruleset, at one level and one modifier."""

    rules: str
    tier: str
    level: int
    modifier: int
    curve: Curve
    rulings: tuple[str, ...]
    base: "Series | None" = None
    """The same without the house rules, if they change it."""

    @property
    def name(self) -> str:
        return f"{self.rules}:{self.tier}"


class Game:
    """A ruleset under study. Checks that come to the same dice share one curve."""

    def __init__(
        self,
        rules: Ruleset,
        features: Sequence[str],
        modifiers: Modifiers,
        work: Work,
        in_contest: bool = False,
    ) -> None:
        self._work, self._in_contest = work, in_contest
        self.rules = rules
        self.name = rules.name
        self._modifiers = modifiers
        self._features = [
            copied(Effect, each) for each in map(rules.features.get, features) if each
        ]
        texts = [text for each in self._features for text in (each.plus, each.top_up)]
        self._formulas: list[Node | int | None] = [
            *(rules.check.die, rules.check.at_zero, *rules.check.edges.values()),
            *(parse(text)[0] for text in (*texts, *many(modifiers.plus)) if text),
        ]
        base = base_of(rules)
        self._base = base and Game(base, features, modifiers, work)
        self._ranks: dict[int, dict[str, Rank]] = {}
        self._reads: dict[str, Callable[[dict[str, int]], object]] = {}
        self._ruled: dict[str, tuple[tuple[str, ...], list[str]]] = {}
        self._curves: dict[object, Curve] = {}
        self._values: dict[tuple[int, int], dict[str, int]] = {}

    def ranks(self, level: int, modifier: int) -> dict[str, Rank]:
        cap = cap_of(self.rules, self._variables(level, modifier))
        if cap not in self._ranks:
            self._ranks[cap] = {each.name: each for each in ranks_of(self.rules, cap)}
        return self._ranks[cap]

    def series(self, rank: Rank, level: int, modifier: int) -> Series:
        """It rests on a house rule if the base rolls or judges it differently, or lacks it."""
        name, values = rank.name, self._variables(level, modifier)
        if name not in self._reads:
            self._study(rank, values)
        same = name, self._reads[name](values)
        if (curve := self._curves.get(same)) is None:
            values = values | {"points": rank.training.points}
            plan = training_plan(self.rules, rank.training, values, self._features, self._modifiers)
            curve = self._curves[same] = Curve(plan, self._work)
        base = self._base.counterpart(name, level, modifier) if self._base else None
        if self._base is None or (base and self._essence(base.curve) == self._essence(curve)):
            return Series(self.name, name, level, modifier, curve, self._rulings(rank, level))
        ruling = f"a house rule of {self.name}"
        return Series(self.name, name, level, modifier, curve, (ruling,), base)

    def counterpart(self, name: str, level: int, modifier: int) -> Series | None:
        rank = level <= self.rules.highest_level and self.ranks(level, modifier).get(name)
        return self.series(rank, level, modifier) if rank else None

    def _variables(self, level: int, modifier: int) -> dict[str, int]:
        if (level, modifier) not in self._values:
            self._values[level, modifier] = variables_at(self.rules, level, modifier)
        return self._values[level, modifier]

    def _study(self, rank: Rank, values: dict[str, int]) -> None:
        """Finds which variables its check reads, and which rulings it can rest on."""
        rules, tier = self.rules, rank.training.tier
        formulas = (*self._formulas, formula_of(rules, rank.training))
        trees = (each for each in formulas if each and not isinstance(each, int))
        read = [*dict.fromkeys(e for tree in trees for e in variables_in(tree) if e in values)]
        self._reads[rank.name] = itemgetter("modifier", *read)
        has_advantage = self._modifiers.advantage or (tier and tier.advantage)
        always = (
            *["our ruling on advantage"] * bool(rules.rulings and has_advantage),
            *["the setting automatic_success"] * rules.settings.automatic_success,
        )
        marked = [name for name in read if name in rules.tables and rules.tables[name].mark]
        self._ruled[rank.name] = always, marked

    def _rulings(self, rank: Rank, level: int) -> tuple[str, ...]:
        always, marked = self._ruled[rank.name]
        if not marked:
            return always
        unstated = (name for name in marked if level not in self.rules.tables[name].stated)
        return (*(f"our ruling on when @{name} rises" for name in unstated), *always)

    def _essence(self, curve: Curve) -> object:
        """All that decides its figures."""
        plan, settings = curve.plan, curve.plan.rules.settings
        low_dcs = settings.automatic_success and settings.automatic_dc
        return (
            plan.tree,
            plan.rating,
            plan.rules.scale,
            settings.ties if self._in_contest else low_dcs,
        )
