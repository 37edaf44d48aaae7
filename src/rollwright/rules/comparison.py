"""Sets rulesets side by side, by training, level and DC."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import repeat

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked, copied
from rollwright.dice.parser import parse
from rollwright.dice.tree import Node, variables_in
from rollwright.errors import LimitError, NotAllowedError
from rollwright.results import Displayed
from rollwright.rules.checks.curve import Curve
from rollwright.rules.checks.plan import formula_of, training_plan
from rollwright.rules.effects import Effect
from rollwright.rules.rulesets.loading import AnyRules, as_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Training
from rollwright.values.names import Names, Texts, key, many

MOST_RULESETS = 12
MOST_ROWS = 200_000
USUAL_LEVEL, USUAL_DCS, USUAL_MODIFIER = 5, (10, 15, 20), 3


class Row(Struct, frozen=True, gc=False):
    """One training in one ruleset, at one level and one DC."""

    rules: str
    tier: str
    """A tier's name, or `points-2`, or `expertise-2` for those points with Expertise."""
    level: int
    dc: int
    mean: float
    chance: float
    dice: int
    """How many dice the check rolls."""
    matching_dc: int
    """The DC at which this has the chance nearest to the reference's at `dc`."""
    rulings: tuple[str, ...]
    """The rulings and house rules that these figures rest on."""


class Series(Struct, frozen=True):
    """One training in one ruleset at one level."""

    rules: str
    tier: str
    level: int
    curve: Curve
    rulings: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.rules}:{self.tier}"


class Comparison(Displayed, frozen=True):
    """Rulesets side by side."""

    modifier: int
    dcs: tuple[int, ...]
    series: tuple[Series, ...]
    references: dict[int, Series]
    """By level, the series whose DCs the others are matched to."""
    rows: tuple[Row, ...]
    """Each series at each DC."""

    @property
    def by_series(self) -> list[tuple[Series, tuple[Row, ...]]]:
        width = len(self.dcs)
        return [
            (each, self.rows[at * width : (at + 1) * width]) for at, each in enumerate(self.series)
        ]

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.rows)} rows>"


@checked
def compare(
    *rulesets: AnyRules,
    level: int | Sequence[int] = USUAL_LEVEL,
    dc: int | str | Sequence[int | str] = USUAL_DCS,
    modifier: int = USUAL_MODIFIER,
    match: str | None = None,
    features: Texts = (),
    most_rows: int = MOST_ROWS,
) -> Comparison:
    """Compare the chances of every tier, or number of points, in some rulesets.

    rulesets: Each is a ruleset, the name of a built-in one, or a file.
    level: One level, or several.
    dc: One DC or several, as numbers or names.
    modifier: The modifier of every ability.
    match: Whose DCs the others are matched to, as "rules:tier". By default, the first one's best.
    features: Every character has these, in each ruleset that knows them.
    most_rows: A larger comparison is refused.
    """
    if not 0 < len(rulesets) <= MOST_RULESETS:
        raise LimitError(f"Name 1 to {MOST_RULESETS} rulesets to compare.")
    games = [*map(as_ruleset, rulesets)]
    if len({key(game.name) for game in games}) < len(games):
        raise NotAllowedError('Two of these rulesets have one name. Give one its own name = "...".')
    levels = tuple(dict.fromkeys([level] if isinstance(level, int) else level))
    dcs = tuple(dict.fromkeys(map(games[0].dc, [dc] if isinstance(dc, int | str) else dc)))
    if not levels or not dcs:
        raise NotAllowedError("Give at least one DC and one level.")
    for game in games:
        if min(levels) < 1 or max(levels) > game.highest_level:
            raise NotAllowedError(
                f"{game.name} has levels from 1 to {game.highest_level}. Use those."
            )
    known = Names("feature", (each for game in games for each in game.features))
    chosen = [known.find(each).name for each in many(features)]
    series: list[Series] = []
    for each in (
        each for game in games for each in _with_house_rules_marked(game, levels, modifier, chosen)
    ):
        series.append(each)
        if len(series) * len(dcs) > most_rows:
            raise LimitError(
                f"A comparison has at most {most_rows:,} rows. Give fewer levels or DCs."
            )
    references = {
        at: _reference([each for each in series if each.level == at], match) for at in levels
    }
    return Comparison(modifier, dcs, tuple(series), references, _rows(series, references, dcs))


def _series(
    rules: Ruleset, levels: Sequence[int], modifier: int, chosen: Sequence[str]
) -> Iterator[Series]:
    features = [copied(Effect, each) for each in map(rules.features.get, chosen) if each]
    added = [parse(text)[0] for each in features for text in (each.plus, each.top_up) if text]
    modifiers = {ability.name: modifier for ability in rules.abilities}
    curves: dict[object, Curve] = {}
    variables: dict[str, list[str]] = {}
    for level in levels:
        values = rules.variables(level, modifiers) | {"modifier": modifier}
        for name, training in _trainings(rules, values):
            if name not in variables:
                formulas: list[Node | None] = [rules.die, formula_of(rules, training), *added]
                variables[name] = [each for tree in formulas if tree for each in variables_in(tree)]
            values["points"] = training.points
            same = (name, *[values[each] for each in variables[name]])
            if same not in curves:
                curves[same] = Curve(training_plan(rules, training, dict(values), features))
            yield Series(
                rules.name,
                name,
                level,
                curves[same],
                _rulings(rules, training, variables[name], level),
            )


def _trainings(rules: Ruleset, values: dict[str, int]) -> Iterator[tuple[str, Training]]:
    """From the weakest to the strongest."""
    yield from ((tier.name, Training(tier)) for tier in rules.tiers)
    if rules.points:
        cap = min(rules.points.cap_for(values), MOST_ROWS)
        for points in range(cap + 1):
            yield f"points-{points}", Training(free_points=points)
        for points in range(1, cap + 1):
            yield f"expertise-{points}", Training(free_points=points, expertise=("",))


def _rulings(
    rules: Ruleset, training: Training, variables: Sequence[str], level: int
) -> tuple[str, ...]:
    found = [
        f"our ruling on when @{name} rises"
        for name in dict.fromkeys(variables)
        if (table := rules.tables.get(name)) and table.mark and level not in table.stated
    ]
    if training.tier and training.tier.advantage:
        found.append("our ruling on advantage")
    if rules.settings.automatic_success:
        found.append("the setting automatic_success")
    return tuple(found)


def _with_house_rules_marked(
    rules: Ruleset, levels: Sequence[int], modifier: int, chosen: Sequence[str]
) -> Iterator[Series]:
    """A series rests on a house rule if the base rolls other dice there, or lacks it."""
    base = rules.base
    usual = {}
    if base is not None:
        shared = [level for level in levels if level <= base.highest_level]
        usual = {
            (each.tier, each.level): each.curve.plan.tree
            for each in _series(base, shared, modifier, chosen)
        }
    for each in _series(rules, levels, modifier, chosen):
        if base is None or usual.get((each.tier, each.level)) == each.curve.plan.tree:
            yield each
        else:
            yield replace(each, rulings=(f"a house rule of {rules.name}",))


def _reference(series: list[Series], match: str | None) -> Series:
    if match is None:
        own = (each for each in series if each.rules == series[0].rules)
        return max(own, key=lambda each: each.curve.mean)
    return Names(f"rules:tier at level {series[0].level}", series).find(match)


def _rows(
    series: list[Series], references: dict[int, Series], dcs: Sequence[int]
) -> tuple[Row, ...]:
    # Levels that roll the same dice share a curve, so each figure is worked out once.
    chances = cache(lambda curve: curve.chances(dcs))
    matches = cache(lambda curve, reference: curve.matching(chances(reference), dcs))
    rows: list[Row] = []
    for each in series:
        curve = each.curve
        rows += map(
            Row,
            repeat(each.rules),
            repeat(each.tier),
            repeat(each.level),
            dcs,
            repeat(curve.mean),
            chances(curve),
            repeat(curve.dice),
            matches(curve, references[each.level].curve),
            repeat(each.rulings),
        )
    return tuple(rows)
