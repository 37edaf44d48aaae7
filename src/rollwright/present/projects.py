"""Projects: where they stand, their ledgers, and downtime."""

from collections.abc import Sequence

from rollwright.campaign.facts import Stop, Worked
from rollwright.campaign.projects import ProjectView
from rollwright.campaign.work import Downtime
from rollwright.errors import counted, listed
from rollwright.present.checks import (
    check_json,
    check_report,
    marks_on,
    one_line_working,
    term_json,
)
from rollwright.present.figures import decimal
from rollwright.present.forecasts import forecast_json, summary
from rollwright.present.report import (
    BLANK,
    Cell,
    Json,
    Line,
    Report,
    Span,
    Table,
    note,
    section,
    strong,
)
from rollwright.present.terms import terms_json, terms_text
from rollwright.rules.money import in_gold, money_text
from rollwright.rules.projects.project import Project, Step
from rollwright.rules.spans import in_days, span_text

_BAR = 24
STATUSES = {
    "active": Span("active", "strong"),
    "paused": Span("paused", "notice"),
    "broken": Span("broken off, and waiting for the GM to continue or restart it", "notice"),
    "complete": Span("complete", "good"),
    "abandoned": Span("abandoned", "faint"),
}


def project_json(project: Project) -> Json:
    return {
        "name": project.name,
        "who": project.who,
        "status": project.status,
        "progress": project.progress,
        "total": project.total,
        "checks": project.checks,
        "spent_gp": project.spent_gp,
        "days": project.days,
        "complete": project.complete,
        "overdue": project.overdue,
        "banked_days": in_days(project.banked),
        "have": [*project.have],
        "helpers": project.helpers,
        "terms": terms_json(project.terms),
    }


def step_json(step: Step) -> Json:
    return {
        "number": step.number,
        "check": check_json(step.check),
        "event": step.event,
        "extra": step.extra and term_json(step.extra),
        "before": step.before,
        "after": step.after,
        "cost_gp": in_gold(step.cost),
        "day": in_days(step.elapsed),
        "note": step.note,
    }


def worked_json(worked: Worked) -> Json:
    return project_json(worked.project) | {"step": step_json(worked.step)}


def view_json(view: ProjectView) -> Json:
    return project_json(view.project) | {
        "ledger": [*map(step_json, view.steps)],
        "blocks": [*view.blocks],
        "forecast": view.forecast and forecast_json(view.forecast),
        "no_forecast": view.no_forecast or None,
    }


def stop_json(stop: Stop) -> Json:
    return project_json(stop.project) | {
        "checks_made": stop.checks,
        "days_used": in_days(stop.used),
        "days_left": in_days(stop.left),
        "reason": stop.reason,
        "blocks": [*stop.blocks],
    }


def downtime_json(downtime: Downtime) -> Json:
    return {
        "days": in_days(downtime.summary.span),
        "projects": [*map(stop_json, downtime.summary.stops)],
        "steps": [
            {"project": each.project.name, **step_json(each.step)} for each in downtime.worked
        ],
    }


def listing_json(projects: Sequence[Project]) -> Json:
    return {"projects": [*map(project_json, projects)]}


def listing_report(projects: Sequence[Project]) -> Report:
    if not projects:
        return [('There are no projects. Start one with "project new".',)]
    rows: list[list[Cell]] = [
        [
            strong(each.name),
            each.who,
            each.status + (", overdue" if each.overdue else ""),
            f"{each.progress} of {each.total}",
            str(each.checks),
            money_text(each.spent),
            decimal(each.days, 2),
        ]
        for each in projects
    ]
    return [
        Table("lllrrrr", ["Project", "Who", "Status", "Progress", "Checks", "Spent", "Days"], rows)
    ]


def view_report(view: ProjectView) -> Report:
    project = view.project
    report: Report = [
        (strong(project.name), f" ({project.who}) is ", STATUSES[project.status], "."),
        *standing(project),
        Table("l", (), [[terms_text(project.terms)]]),
    ]
    if held := holdings(project):
        report.append((f"It has {held}.",))
    report += [(Span("Blocked: ", "bad"), block) for block in view.blocks]
    report += section("Ledger", ledger(view))
    if view.forecast:
        report += [BLANK, (strong("What is left"),), *summary(view.forecast, "the purse")]
    return [*report, note(view.no_forecast)] if view.no_forecast else report


def ledger(view: ProjectView) -> Table:
    rows = [_ledger_row(view.project, each) for each in view.steps]
    return Table("rrrrl", ["#", "Day", "Cost", "Progress", "Roll"], rows)


def worked_report(worked: Worked) -> Report:
    step = worked.step
    return [
        *check_report(step.check),
        *event_lines(step),
        moved_line(worked),
        *standing(worked.project),
    ]


def event_lines(step: Step) -> list[Line]:
    """A setback or a breakthrough, and the check's note."""
    lines: list[Line] = []
    if step.extra:
        change = "subtracted, and the check adds nothing" if step.event == "setback" else "added"
        lines.append((_event(step), f" {step.extra.working} is {change}."))
    return [*lines, note(step.note)] if step.note else lines


def moved_line(worked: Worked) -> Line:
    project, step = worked.project, worked.step
    ending = Span(" Complete!" if project.complete else "", "good")
    return (strong(project.name), f" goes from {step.before} to {step.after}.", ending)


def downtime_report(downtime: Downtime) -> Report:
    report: Report = []
    for stop in downtime.summary.stops:
        own = [each for each in downtime.worked if each.project.name == stop.project.name]
        report += [(strong(stop.project.name), f" ({stop.project.who})")]
        report += [("  ", *step_line(each.step)) for each in own]
        report += [("  ", *line) for line in standing(stop.project)]
        report.append((f"  {stop_text(stop)}",))
        if stop.waits:
            again = f'downtime "{span_text(stop.left)}" --project "{stop.project.name}"'
            report.append((f"  To use the time that is left: {again}",))
        report.append(BLANK)
    return report[:-1]


def standing(project: Project) -> list[Line]:
    """A progress bar, and what has been spent."""
    done = min(max(project.progress, 0), project.total) * _BAR // project.total
    bar = ("[", Span("#" * done, "good"), Span("-" * (_BAR - done), "faint"), "] ")
    used = used_text(project)
    lines: list[Line] = [(*bar, strong(f"{project.progress} of {project.total}"), f"  {used}")]
    if project.banked:
        lines.append((f"Toward the next check: {span_text(project.banked)}.",))
    if project.overdue:
        late = (
            "It missed its deadline." if project.complete else "It can no longer meet its deadline."
        )
        lines.append((Span(late, "bad"),))
    return lines


def used_text(project: Project) -> str:
    checks = counted(project.checks, "check")
    return f"{checks}, {money_text(project.spent)}, {span_text(project.elapsed)}"


def holdings(project: Project) -> str:
    helpers = [counted(project.helpers, "helper")] if project.helpers else []
    return listed([*project.have, *helpers]) if project.have or helpers else ""


def step_line(step: Step) -> Line:
    return (f"Check {step.number}: {_roll(step)} Progress {step.before} to {step.after}.",)


def stop_text(stop: Stop) -> str:
    why = {
        "time": "The time ran out.",
        "complete": "It is complete.",
        "setback": "It stopped at a setback, for the GM to say what happened.",
        "breakthrough": "It stopped at a breakthrough, for the GM to say what happened.",
        "blocked": f"It is blocked. {' '.join(stop.blocks)}",
        "deadline": "It stopped because another check would pass its deadline.",
        "busy": f"It had no time: {stop.project.who} was busy with another project.",
    }[stop.reason]
    left = f" Time left: {span_text(stop.left)}." if stop.left else ""
    broken = (
        " It allows no breaks, so it waits for the GM." if stop.project.status == "broken" else ""
    )
    return why + left + broken


def _event(step: Step) -> Span:
    return Span("Setback!", "bad") if step.event == "setback" else Span("Breakthrough!", "good")


def _roll(step: Step) -> str:
    extra = (
        step.extra
        and f" {_event(step).text} {'-' if step.event == 'setback' else '+'}{step.extra.working}."
    )
    said = step.note and f' "{step.note}"'
    return f"{one_line_working(step.check)}{marks_on(step.check)}.{extra or ''}{said}"


def _ledger_row(project: Project, step: Step) -> list[Cell]:
    worker = "" if step.check.who == project.who else f"{step.check.who}: "
    day = decimal(in_days(step.elapsed), 2)
    return [
        str(step.number),
        day,
        money_text(step.cost),
        f"{step.before} to {step.after}",
        worker + _roll(step),
    ]
