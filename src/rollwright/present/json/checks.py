"""Checks, group checks, contests and requests."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from rollwright.dice.distribution import fraction_text
from rollwright.dice.printer import notation
from rollwright.present.json.dice import ChanceAtDc, DieJson, at_dc
from rollwright.present.json.shapes import exact, shaped
from rollwright.present.views import json_of
from rollwright.rules.checks.attempt import Situation
from rollwright.rules.checks.check import Check, CheckFacts, CheckOdds, RatingTerm
from rollwright.rules.checks.contest import Contest, ContestOdds
from rollwright.rules.checks.group import GroupCheck, GroupOdds
from rollwright.rules.checks.pairing import Chances
from rollwright.rules.checks.request import Request, RequestList
from rollwright.rules.modifiers import Edge, SetAside
from rollwright.rules.rulesets.shape import Winner
from rollwright.values.names import slug


class PartJson(Struct):
    source: str
    expression: str


class TermJson(PartJson):
    value: int
    working: str
    dice: list[DieJson]


class _CheckJson(ChanceAtDc, kw_only=True):
    dc_name: str | UnsetType | None = UNSET
    automatic: bool | UnsetType = UNSET
    degrees: dict[str, float] | UnsetType = UNSET
    degrees_exact: dict[str, str] | UnsetType = UNSET
    rating: int | UnsetType = UNSET
    rating_terms: list[RatingTerm] | UnsetType = UNSET
    who: str
    rules: str
    skill: str | None
    ability: str | None
    tier: str | None
    edge: Edge
    expression: str
    set_aside: list[SetAside]
    effects: list[str]
    features: list[str]
    helper: str | None
    is_passive: bool
    forced: bool
    notes: list[str]


class CheckOddsJson(_CheckJson, kw_only=True):
    terms: list[PartJson]
    min: int
    max: int
    mean: float
    mean_exact: str
    passive: int | None


class CheckJson(_CheckJson, kw_only=True):
    total: int | None
    natural: int | None
    terms: list[TermJson]
    by_hand: bool
    success: bool | UnsetType = UNSET
    degree: str | UnsetType | None = UNSET
    shifts: list[str] | UnsetType = UNSET
    margin: int | UnsetType | None = UNSET


class GroupOddsJson(ChanceAtDc):
    checks: list[CheckOddsJson]
    needed: int


class GroupJson(ChanceAtDc):
    checks: list[CheckJson]
    needed: int
    successes: int
    success: bool | None


class _ChancesJson(Struct):
    chances: dict[Winner, float]
    chances_exact: dict[Winner, str]


class PairingJson(_ChancesJson):
    first: str
    second: str
    outcome: Winner | UnsetType = UNSET


class ContestOddsJson(_ChancesJson):
    ties: Winner
    pairings: list[PairingJson]
    checks: list[CheckOddsJson]


class ContestJson(_ChancesJson):
    ties: Winner
    pairings: list[PairingJson]
    checks: list[CheckJson]
    totals: list[int]
    outcome: Winner


class AnswerJson(Struct):
    who: str
    total: int | None
    success: bool | None
    degree: str | None


class RequestJson(Situation, frozen=True, kw_only=True):
    number: int
    skill: str
    who: list[str]
    dc: int | UnsetType = UNSET
    hidden_dc: bool
    blind: bool
    needed: int | None
    note: str
    answers: list[AnswerJson]
    waiting: list[str]
    success: bool | None


class RequestsJson(Struct):
    requests: list[RequestJson]


@json_of.add
def check_odds_json(odds: CheckOdds) -> CheckOddsJson:
    terms = [PartJson(source, notation(tree)) for source, tree in odds.plan.parts]
    totals = {
        "min": odds.distribution.min,
        "max": odds.distribution.max,
        **exact("mean", odds.mean),
    }
    return shaped(
        CheckOddsJson, odds, terms=terms, passive=odds.plan.passive, **totals, **_facts(odds)
    )


@json_of.add
def check_json(check: Check) -> CheckJson:
    verdict = {} if check.success is None else {"success": check.success, "degree": check.degree}
    shifts = {"shifts": check.shifts} if check.shifts else {}
    margin = {} if check.dc is None and check.margin is None else {"margin": check.margin}
    return shaped(CheckJson, check, **verdict, **shifts, **margin, **_facts(check))


@json_of.add
def group_json(group: GroupCheck) -> GroupJson:
    checks = [*map(check_json, group.checks)]
    return shaped(
        GroupJson, group, checks=checks, successes=group.passes, **at_dc(group.dc, group.chance)
    )


@json_of.add
def group_odds_json(odds: GroupOdds) -> GroupOddsJson:
    checks = [*map(check_odds_json, odds.checks)]
    return shaped(GroupOddsJson, odds, checks=checks, **at_dc(odds.dc, odds.chance))


@json_of.add
def contest_odds_json(odds: ContestOdds) -> ContestOddsJson:
    checks = [*map(check_odds_json, odds.checks)]
    return ContestOddsJson(*_chances(odds.chances), odds.ties, _pairings(odds), checks)


@json_of.add
def contest_json(contest: Contest) -> ContestJson:
    checks, pairings = [*map(check_json, contest.checks)], _pairings(contest)
    for pairing, outcome in zip(pairings, contest.outcomes, strict=True):
        pairing.outcome = outcome
    results = contest.totals, contest.outcome
    return ContestJson(*_chances(contest.chances), contest.ties, pairings, checks, *results)


@json_of.add
def request_json(request: Request) -> RequestJson:
    return shaped(
        RequestJson,
        request,
        skill=",".join(map(slug, request.skills)),
        ability=request.ability and slug(request.ability),
        success=request.tally and request.tally.success,
        **({} if request.dc is None else {"dc": request.dc}),
    )


@json_of.add
def requests_json(requests: RequestList) -> RequestsJson:
    return RequestsJson([*map(request_json, requests)])


def _facts(check: CheckFacts) -> dict[str, object]:
    judged = at_dc(check.dc, check.chance)
    if check.dc is not None and judged:
        judged |= {"dc_name": check.dc_name, "automatic": check.automatic}
    if judged:
        judged |= dict(zip(("degrees", "degrees_exact"), _both_ways(check.degrees), strict=True))
    if check.rating is not None:
        judged |= {"rating": check.rating, "rating_terms": check.rating_terms}
    return {"ability": check.ability and slug(check.ability), **judged}


def _pairings(contest: Contest | ContestOdds) -> list[PairingJson]:
    return [
        PairingJson(*_chances(chances), contest.checks[first].who, contest.checks[second].who)
        for (first, second), chances in zip(contest.pairs, contest.chances_against, strict=True)
    ]


def _chances(chances: Chances) -> tuple[dict[Any, float], dict[Any, str]]:
    return _both_ways(asdict(chances))


def _both_ways(chances: Mapping[str, Fraction]) -> tuple[dict[Any, float], dict[Any, str]]:
    decimals = {name: float(each) for name, each in chances.items()}
    return decimals, {name: fraction_text(each) for name, each in chances.items()}
