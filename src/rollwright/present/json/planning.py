"""The calendar, a downtime's odds, advice on a job, and a purse's ledger."""

from typing import TypeVar

from msgspec import Struct

from rollwright.campaign.play.calendar import Calendar, DowntimeOdds, Finish, ProjectChance
from rollwright.campaign.play.money import PurseLedger
from rollwright.present.json.forecasts import TermsJson, terms_json
from rollwright.present.json.shapes import Amount, shaped
from rollwright.present.views import json_of
from rollwright.present.wording.purses import movement_text
from rollwright.rules.projects.advice import Advice, Saving
from rollwright.rules.projects.forecast import Spread
from rollwright.values.money import in_gold


class _Ahead(Struct):
    name: str
    workers: list[str]
    blocks: list[str]
    why_not: str | None
    """Why a figure is null, if it cannot be worked out."""


class ProjectChanceJson(_Ahead):
    chance: float | None


class DowntimeOddsJson(Struct):
    days: Amount
    projects: list[ProjectChanceJson]


class FinishingJson(_Ahead):
    likely_day: Amount | None
    nearly_certain_day: Amount | None
    on_todays_gold: float | None


class CalendarJson(Struct):
    day: Amount
    projects: list[FinishingJson]
    queues: dict[str, list[str]]


class CandidateJson(Struct):
    who: str
    expression: str
    checks: Spread
    cost_gp: Spread
    days: Spread
    within_budget: float | None
    within_deadline: float | None
    lacks: str | None
    savings: list[Saving]


class AdviceJson(Struct):
    terms: TermsJson
    workers: list[CandidateJson]
    unfit: dict[str, str]


class MovementJson(Struct):
    at: str
    kind: str
    text: str
    change_gp: Amount
    gp: Amount


class PurseLedgerJson(Struct):
    who: str
    gp: Amount
    lines: list[MovementJson]
    more: bool


Shape = TypeVar("Shape", bound=_Ahead)


def _ahead_json(shape: type[Shape], found: ProjectChance | Finish) -> Shape:
    project, why_not = found.project, found.why_not or None
    return shaped(shape, found, name=project.name, workers=project.names, why_not=why_not)


@json_of.add
def downtime_odds_json(odds: DowntimeOdds) -> DowntimeOddsJson:
    projects = [_ahead_json(ProjectChanceJson, each) for each in odds.projects]
    return DowntimeOddsJson(odds.days, projects)


@json_of.add
def calendar_json(calendar: Calendar) -> CalendarJson:
    projects = [_ahead_json(FinishingJson, each) for each in calendar.projects]
    queues = {who: [e.project.name for e in queue] for who, queue in calendar.queues.items()}
    return CalendarJson(calendar.day, projects, queues)


@json_of.add
def advice_json(advice: Advice) -> AdviceJson:
    workers = [
        shaped(
            CandidateJson,
            each.forecast,
            who=each.who,
            expression=each.forecast.next_check.expression,
            lacks=each.lacks or None,
            savings=each.savings,
        )
        for each in advice.workers
    ]
    return AdviceJson(terms_json(advice.terms), workers, dict(advice.unfit))


@json_of.add
def ledger_json(ledger: PurseLedger) -> PurseLedgerJson:
    lines = [
        MovementJson(
            e.at.isoformat(), e.fact.kind, movement_text(e), in_gold(e.change), in_gold(e.balance)
        )
        for e in ledger.lines
    ]
    return PurseLedgerJson(ledger.who, ledger.gp, lines, ledger.more)
