"""Sets rulesets side by side, by training, level, modifier and DC."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import PurePath
from typing import Any, NamedTuple, TypeAlias, Unpack

from msgspec import Struct
from msgspec.structs import replace

from rollwright.arguments import checked
from rollwright.dice.weights import Work
from rollwright.errors import LimitError, NotAllowedError
from rollwright.remedies import Remedy
from rollwright.results import Displayed
from rollwright.rules.modifiers import ModifierKeywords, Modifiers, vet
from rollwright.rules.rulesets.loading import AnyRules, as_ruleset, built_in_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.studies.questions import AtDcs, ForChance, InContest, Row, wanted_chance
from rollwright.rules.studies.ranks import USUAL_LEVEL, Rank, rules_and_tier
from rollwright.rules.studies.series import Game, Series
from rollwright.values.names import Names, Texts, key, listed_names, many
from rollwright.values.numbers import numbers_in, spelled_out

MOST_RULESETS = 12
MOST_ROWS = 200_000
MOST_CHECKS = 5_000

_SHARES_OF_WORK = 3

Stage: TypeAlias = tuple[int, int]
"""A level and a modifier."""


class Study(Struct, frozen=True, kw_only=True):
    """What a comparison was asked."""

    games: tuple[Ruleset, ...]
    levels: tuple[int, ...]
    modifiers: tuple[int, ...]
    dcs: tuple[int, ...] = ()
    """There are none if no game has DCs, or with a `chance` or `against`."""
    chance: float | None = None
    """From 0 to 1."""
    against: str | None = None
    match: str | None = None
    tiers: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    extras: Modifiers = Modifiers()


class Comparison(Displayed, frozen=True):
    """Rulesets side by side."""

    study: Study
    series: tuple[Series, ...]
    references: dict[Stage, Series]
    """By level and modifier, the series whose DCs the others are matched to, or that they face."""
    rows: tuple[Row, ...]
    """Each series at each DC."""

    @property
    def dcs(self) -> tuple[int, ...]:
        return self.study.dcs

    @property
    def modifier(self) -> int:
        """The first that was asked for."""
        return self.study.modifiers[0]

    @property
    def by_series(self) -> list[tuple[Series, tuple[Row, ...]]]:
        width = len(self.dcs) or 1
        return [
            (each, self.rows[at * width : (at + 1) * width]) for at, each in enumerate(self.series)
        ]

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.rows)} rows>"


@checked
def compare(
    *rulesets: AnyRules,
    level: int | Sequence[int] | None = None,
    dc: int | str | Sequence[int | str] | None = None,
    modifier: int | Sequence[int] | None = None,
    chance: float | str | None = None,
    against: str | None = None,
    tier: Texts = (),
    match: str | None = None,
    features: Texts = (),
    most_rows: int = MOST_ROWS,
    **extras: Unpack[ModifierKeywords],
) -> Comparison:
    """Compare the chances of every tier, or number of points, in some rulesets.

    rulesets: Each is a ruleset, the name of a built-in one, or a file.
    level: One level, or several. By default 5.
    dc: One DC or several, as numbers or names. By default the game's usual ones.
    modifier: The modifier of every ability, or several to try. By default the game's usual one.
    chance: In place of DCs, a percentage. Each row has the hardest DC that leaves that chance.
    against: In place of DCs, an opponent as "rules:tier". Each row has its chance of winning.
    tier: Only these tiers.
    match: Whose DCs the others are matched to, as "rules:tier". By default, the first one's best.
    features: Every character has these, in each ruleset that knows them.
    most_rows: A larger comparison is refused.
    extras: What every check has, such as `advantage` or `bonus`. An opponent has none of it.
    """
    if not 0 < len(rulesets) <= MOST_RULESETS:
        raise LimitError(f"Name 1 to {MOST_RULESETS} rulesets to compare.")
    games = (*map(as_ruleset, rulesets),)
    if len({key(game.name) for game in games}) < len(games):
        raise NotAllowedError('Two of these rulesets have one name. Give one its own name = "...".')
    if sum(each is not None for each in (dc, chance, against)) > 1 or (
        match and (chance or against)
    ):
        remedy = Remedy("Give one of {dc}, {chance} and {against}; {match} goes with the first.")
        raise NotAllowedError("A comparison answers one question at a time.", remedy)
    vet(modifiers := Modifiers(**extras))
    known = Names("feature", (each for game in games for each in game.features))
    study = Study(
        games=games,
        levels=_each(level, min(USUAL_LEVEL, *(game.highest_level for game in games))),
        modifiers=_each(modifier, games[0].study.modifier),
        dcs=() if against is not None else _dcs(games, dc, chance is not None),
        chance=None if chance is None else wanted_chance(chance),
        against=against,
        match=match,
        tiers=(*filter(None, listed_names(tier)),),
        features=tuple(known.find(each).name for each in many(features)),
        extras=modifiers,
    )
    return carry_out(study, most_rows)


def ranges_in(
    level: int | str | None, modifier: int | str | None, dc: int | str | None
) -> dict[str, Any]:
    """Those keywords of `compare`, from what people type: `5`, `1,5,9` or `1-20`."""
    return {
        "level": None if level is None else numbers_in(str(level), "level"),
        "modifier": None if modifier is None else numbers_in(str(modifier), "modifier"),
        "dc": None if dc is None else [*spelled_out(str(dc))],
    }


def _each(given: int | Sequence[int] | None, usual: int) -> tuple[int, ...]:
    if given is None or isinstance(given, int):
        return (usual if given is None else given,)
    if not given:
        raise NotAllowedError("Give at least one level and one modifier.")
    return (*dict.fromkeys(given),)


def _dcs(
    games: Sequence[Ruleset], given: int | str | Sequence[int | str] | None, are_sought: bool
) -> tuple[int, ...]:
    """Names and the usual DCs are those of the first game that has DCs."""
    game = next((each for each in games if each.scale.takes_dc), None)
    if game is None and (are_sought or given is not None):
        remedy = Remedy("Leave out {chance}." if are_sought else "Leave out {dc}.")
        raise NotAllowedError(f"{games[0].name} has no DCs: the roll itself decides.", remedy)
    if game is None or are_sought:
        return ()
    texts = game.study.dcs if given is None else [given] if isinstance(given, int | str) else given
    if not texts:
        raise NotAllowedError("Give at least one DC.")
    return (*dict.fromkeys(map(game.dc, texts)),)


class _Choice(NamedTuple):
    name: str
    game: Game
    rank: Rank


def carry_out(study: Study, most_rows: int = MOST_ROWS) -> Comparison:
    work = Work(_SHARES_OF_WORK)
    games = [
        Game(each, study.features, study.extras, work, bool(study.against)) for each in study.games
    ]
    if len(study.levels) * len(study.modifiers) > MOST_CHECKS:
        raise _too_many(most_rows)
    stages = [*product(study.levels, study.modifiers)]
    chosen = []
    for each in _chosen(games, stages, study.tiers):
        chosen.append(each)
        if len(chosen) > MOST_CHECKS or len(chosen) * len(study.dcs) > most_rows:
            raise _too_many(most_rows)
    series = [game.series(rank, *stage) for game, rank, stage in chosen]
    references = _references(study, games, series)
    question = (
        InContest()
        if study.against
        else ForChance(study.chance)
        if study.chance
        else AtDcs(study.dcs)
    )
    rows: list[Row] = []
    for one in series:
        reference = references[one.level, one.modifier]
        own = question.rows(one, reference)
        if one.base and one.base.curve.takes_dc == one.curve.takes_dc:
            usual = question.rows(
                one.base, reference.base or reference if study.against else reference
            )
            own = [replace(row, base=base) for row, base in zip(own, usual, strict=True)]
        rows += own
    return Comparison(study, tuple(series), references, tuple(rows))


def _too_many(most_rows: int) -> LimitError:
    return LimitError(
        f"A comparison has at most {most_rows:,} rows, of {MOST_CHECKS:,} checks. "
        "Give fewer levels, modifiers, tiers or DCs."
    )


def _chosen(
    games: Sequence[Game], stages: Sequence[Stage], tiers: Sequence[str]
) -> Iterator[tuple[Game, Rank, Stage]]:
    """A tier can be named alone, for every game that has it, or as rules:tier."""
    wanted = set()
    if tiers:
        ranks = {
            (game, e.name): e for game in games for at in stages for e in game.ranks(*at).values()
        }
        alone = Names("tier", ranks.values())
        whole = Names(
            "tier", (_Choice(f"{game.name}:{name}", game, e) for (game, name), e in ranks.items())
        )
        wanted = {(whole if ":" in each else alone).find(each).name for each in tiers}
    for game, stage in product(games, stages):
        for name, rank in game.ranks(*stage).items():
            if not wanted or name in wanted or f"{game.name}:{name}" in wanted:
                yield game, rank, stage


def _references(study: Study, games: list[Game], series: list[Series]) -> dict[Stage, Series]:
    by_stage: dict[Stage, list[Series]] = {}
    for each in series:
        by_stage.setdefault((each.level, each.modifier), []).append(each)
    if study.against:
        rules, tier = rules_and_tier(study.against)
        games = [Game(_opposing(study.games, rules), (), Modifiers(), Work())]
        return {at: _named(f"{games[0].name}:{tier}", games, at) for at in by_stage}
    if study.match:
        return {at: _named(study.match, games, at) for at in by_stage}
    return {at: _best(each) for at, each in by_stage.items()}


def _opposing(games: Sequence[Ruleset], name: str) -> Ruleset:
    """One of those that are compared, by its name or its file's; or else a built-in ruleset."""
    known = Names("ruleset", games)
    found = known.get(name) or known.get(PurePath(name).stem) if name else games[0]
    return found or built_in_ruleset(name)


def _named(name: str, games: Sequence[Game], stage: Stage) -> Series:
    choices = (
        _Choice(f"{game.name}:{rank.name}", game, rank)
        for game in games
        for rank in game.ranks(*stage).values()
    )
    _, game, rank = Names(f"rules:tier at level {stage[0]}", choices).find(name)
    return game.series(rank, *stage)


def _best(series: list[Series]) -> Series:
    first = next((each for each in series if each.curve.takes_dc), series[0])
    return max((e for e in series if e.rules == first.rules), key=lambda each: each.curve.strength)
