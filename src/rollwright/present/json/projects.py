"""Projects and downtime."""

from msgspec import Struct

from rollwright.campaign.log.facts import DowntimeTaken, Reason, Stop, Worked
from rollwright.campaign.play.downtime import Downtime
from rollwright.campaign.play.outlook import ProjectView
from rollwright.present.json.checks import CheckJson, TermJson, check_json
from rollwright.present.json.forecasts import ForecastJson, TermsJson, forecast_json, terms_json
from rollwright.present.json.shapes import Amount, shaped
from rollwright.present.views import json_of
from rollwright.rules.projects.project import Project, ProjectList, Status, Step
from rollwright.rules.projects.step import Event
from rollwright.values.money import in_gold
from rollwright.values.spans import in_days


class WorkerJson(Struct):
    who: str
    check: str
    ability: str | None
    checks: int
    banked_days: Amount


class ProjectJson(Struct):
    name: str
    who: str
    workers: list[WorkerJson]
    payer: str | None
    status: Status
    progress: int
    total: int
    checks: int
    spent_gp: Amount
    days: Amount
    complete: bool
    overdue: bool
    banked_days: Amount
    have: list[str]
    helpers: int
    terms: TermsJson


class ProjectsJson(Struct):
    projects: list[ProjectJson]


class StepJson(Struct):
    number: int
    check: CheckJson
    event: Event
    extra: TermJson | None
    before: int
    after: int
    cost_gp: Amount
    payer: str | None
    day: Amount
    note: str


class WorkedJson(ProjectJson):
    step: StepJson


class ProjectViewJson(ProjectJson):
    ledger: list[StepJson]
    restarts: list[int]
    blocks: list[str]
    days_left: Amount
    forecast: ForecastJson | None
    no_forecast: str | None


class StopJson(ProjectJson):
    checks_made: int
    days_used: Amount
    days_left: Amount
    reason: Reason
    blocks: list[str]


class SummaryJson(Struct):
    days: Amount
    projects: list[StopJson]
    days_left: dict[str, Amount]
    day: Amount | None


class ProjectStepJson(StepJson):
    project: str


class DowntimeJson(SummaryJson):
    steps: list[ProjectStepJson]


@json_of.add
def project_json(project: Project) -> ProjectJson:
    workers = [
        WorkerJson(each.name, own.check, own.ability, each.checks, in_days(each.banked))
        for each in project.workers
        for own in [terms_json(project.terms_for(each.name))]
    ]
    return shaped(
        ProjectJson,
        project,
        workers=workers,
        payer=project.payer or None,
        banked_days=in_days(project.banked),
        terms=terms_json(project.terms),
    )


@json_of.add
def projects_json(projects: ProjectList) -> ProjectsJson:
    return ProjectsJson([*map(project_json, projects)])


@json_of.add
def worked_json(worked: Worked) -> WorkedJson:
    return shaped(WorkedJson, project_json(worked.project), step=_step(worked.step))


@json_of.add
def view_json(view: ProjectView) -> ProjectViewJson:
    return shaped(
        ProjectViewJson,
        project_json(view.project),
        ledger=[*map(_step, view.steps)],
        restarts=[step.number for step in view.restarts],
        blocks=view.blocks,
        days_left=in_days(view.time_left),
        forecast=view.forecast and forecast_json(view.forecast),
        no_forecast=view.no_forecast or None,
    )


def summary_json(summary: DowntimeTaken) -> SummaryJson:
    left = {who: in_days(time) for who, time in summary.kept}
    day = None if summary.day is None else in_days(summary.day)
    return SummaryJson(in_days(summary.passed), [*map(_stop, summary.stops)], left, day)


@json_of.add
def downtime_json(downtime: Downtime) -> DowntimeJson:
    steps = [
        shaped(ProjectStepJson, _step(w.step), project=w.project.name) for w in downtime.worked
    ]
    return shaped(DowntimeJson, summary_json(downtime.summary), steps=steps)


def _step(step: Step) -> StepJson:
    cost, day = in_gold(step.cost), in_days(step.elapsed)
    check, payer = check_json(step.check), step.payer or None
    return shaped(StepJson, step, check=check, cost_gp=cost, payer=payer, day=day)


def _stop(stop: Stop) -> StopJson:
    made = {"checks_made": stop.checks, "reason": stop.reason, "blocks": stop.blocks}
    used, left = in_days(stop.used), in_days(stop.left)
    return shaped(StopJson, project_json(stop.project), days_used=used, days_left=left, **made)
