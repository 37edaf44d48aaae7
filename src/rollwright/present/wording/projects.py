"""Projects: where they stand, their ledgers, and downtime."""

from collections import defaultdict

from rollwright.campaign.log.facts import Stop, Worked
from rollwright.campaign.play.downtime import Downtime
from rollwright.campaign.play.outlook import ProjectView
from rollwright.errors import counted, listed
from rollwright.present.report import (
    BLANK,
    Cell,
    Line,
    Report,
    Styled,
    Table,
    note,
    section,
    strong,
)
from rollwright.present.views import report_of
from rollwright.present.wording.checks import check_report, marks_on, one_line_working
from rollwright.present.wording.figures import decimal
from rollwright.present.wording.forecasts import summary
from rollwright.present.wording.party import kept_text
from rollwright.present.wording.rolls import working
from rollwright.present.wording.terms import terms_text
from rollwright.remedies import Remedy
from rollwright.rules.projects.project import Project, ProjectList, Step
from rollwright.values.money import money_text
from rollwright.values.spans import days_text, in_days

_BAR = 24
STATUSES = {
    "active": Styled("active", "strong"),
    "paused": Styled("paused", "notice"),
    "broken": Styled("broken off, and waiting for the GM to continue or restart it", "notice"),
    "complete": Styled("complete", "good"),
    "abandoned": Styled("abandoned", "faint"),
}


@report_of.add
def listing_report(projects: ProjectList) -> Report:
    if not projects:
        return [("There are no projects. ", Remedy("Start one with {projects.new()}."))]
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


@report_of.add
def view_report(shown: ProjectView | Project) -> Report:
    view = ProjectView(shown, ()) if isinstance(shown, Project) else shown
    project = view.project
    report: Report = [
        (strong(project.name), f" ({project.who}) is ", STATUSES[project.status], "."),
        *standing(project),
        Table("l", (), [[terms_text(project.terms)]]),
    ]
    if held := holdings(project):
        report.append((f"It has {held}.",))
    report += [(Styled("Blocked: ", "bad"), block) for block in view.blocks]
    report += [(kept_text(project.who, view.time_left),)] if view.time_left else []
    report += section("Ledger", ledger(view))
    if view.forecast:
        report += [BLANK, (strong("What is left"),), *summary(view.forecast, "the purse")]
    return [*report, note(view.no_forecast)] if view.no_forecast else report


def ledger(view: ProjectView) -> Table:
    rows, restarts = [], {step.number for step in view.restarts}
    for step in view.steps:
        rows.append(_ledger_row(view.project, step))
        if step.number in restarts:
            rows.append(["", "", "", f"{step.after} to 0", Styled("Restarted.", "notice")])
    return Table("rrrrl", ["#", "Day", "Cost", "Progress", "Roll"], rows)


@report_of.add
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
        lines.append((_event(step), " ", *working(step.extra.working), f" is {change}."))
    return [*lines, note(step.note)] if step.note else lines


def moved_line(worked: Worked) -> Line:
    project, step = worked.project, worked.step
    ending = Styled(" Complete!" if project.complete else "", "good")
    return (strong(project.name), f" goes from {step.before} to {step.after}.", ending)


@report_of.add
def downtime_report(downtime: Downtime) -> Report:
    report: Report = []
    steps = defaultdict(list)
    for worked in downtime.worked:
        steps[worked.project.name].append(worked.step)
    for stop in downtime.summary.stops:
        report += [(strong(stop.project.name), f" ({stop.project.who})")]
        report += [("  ", *step_line(each)) for each in steps[stop.project.name]]
        report += [("  ", *line) for line in standing(stop.project)]
        report += [(f"  {stop_text(stop)}",), BLANK]
    if not downtime.summary.kept:
        return report[:-1]
    report += [(kept_text(*each),) for each in downtime.summary.kept]
    choice = Remedy("{downtime(resume=True)} spends it, and {discard_downtime()} drops it.")
    return [*report, (choice,)]


def standing(project: Project) -> list[Line]:
    """A progress bar, and what has been spent."""
    done = min(max(project.progress, 0), project.total) * _BAR // project.total
    bar = ("[", Styled("#" * done, "good"), Styled("-" * (_BAR - done), "faint"), "] ")
    used = used_text(project)
    lines: list[Line] = [(*bar, strong(f"{project.progress} of {project.total}"), f"  {used}")]
    if project.banked:
        lines.append((f"Toward the next check: {days_text(project.banked)}.",))
    if project.overdue:
        late = (
            "It missed its deadline." if project.complete else "It can no longer meet its deadline."
        )
        lines.append((Styled(late, "bad"),))
    return lines


def used_text(project: Project) -> str:
    checks = counted(project.checks, "check")
    return f"{checks}, {money_text(project.spent)}, {days_text(project.elapsed)}"


def holdings(project: Project) -> str:
    helpers = [counted(project.helpers, "helper")] if project.helpers else []
    return listed([*project.have, *helpers]) if project.have or helpers else ""


def step_line(step: Step) -> Line:
    return (f"Check {step.number}: ", *_roll(step), f" Progress {step.before} to {step.after}.")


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
    left = f" Time left: {days_text(stop.left)}." if stop.left else ""
    broken = (
        " It allows no breaks, so it waits for the GM." if stop.project.status == "broken" else ""
    )
    return why + left + broken


def _event(step: Step) -> Styled:
    return Styled("Setback!", "bad") if step.event == "setback" else Styled("Breakthrough!", "good")


def _roll(step: Step) -> Line:
    extra = (
        step.extra
        and f" {_event(step).text} {'-' if step.event == 'setback' else '+'}{step.extra.working}."
    )
    said = step.note and f' "{step.note}"'
    return (*working(f"{one_line_working(step.check)}{marks_on(step.check)}.{extra or ''}"), said)


def _ledger_row(project: Project, step: Step) -> list[Cell]:
    unusual = [step.check.who] * (step.check.who != project.who) + [step.ability or ""]
    worker = f"{', '.join(filter(None, unusual))}: " if any(unusual) else ""
    day = decimal(in_days(step.elapsed), 2)
    return [
        str(step.number),
        day,
        money_text(step.cost),
        f"{step.before} to {step.after}",
        (worker, *_roll(step)),
    ]
