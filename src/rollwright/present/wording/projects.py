"""Projects: where they stand, their ledgers, and downtime."""

from collections import defaultdict

from rollwright.campaign.log.facts import DowntimeTaken, Stop, Worked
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
from rollwright.present.wording.checks import check_report, degree_words, marks_on, one_line_working
from rollwright.present.wording.figures import decimal
from rollwright.present.wording.forecasts import summary
from rollwright.present.wording.party import kept_text
from rollwright.present.wording.rolls import working
from rollwright.present.wording.terms import check_text, terms_text
from rollwright.remedies import Remedy
from rollwright.rules.projects.project import Project, ProjectList, Step
from rollwright.values.money import FUND, money_text, purse_name
from rollwright.values.spans import days_text, in_days, span_text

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
            listed(each.names),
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
        (strong(project.name), f" ({listed(project.names)}) is ", STATUSES[project.status], "."),
        *standing(project),
        Table("l", (), [[" ".join(terms_of(project))]]),
    ]
    if held := holdings(project):
        report.append((f"It has {held}.",))
    report += [(Styled("Blocked: ", "bad"), block) for block in view.blocks]
    report += [(kept_text(*each),) for each in view.kept]
    report += section("Ledger", ledger(view))
    if view.forecast:
        report += [BLANK, (strong("What is left"),), *summary(view.forecast, purse_words(project))]
    return [*report, note(view.no_forecast)] if view.no_forecast else report


def terms_of(project: Project) -> list[str]:
    """Its terms, who pays, and any worker's own check, as sentences."""
    payer = [f"{purse_name(project.payer, opens=True)} pays."] if project.payer else []
    each = ["Each pays for their own checks."] * (project.is_shared and project.terms.cost > 0)
    return [terms_text(project.terms), *(payer or each), *own_checks(project)]


def own_checks(project: Project) -> list[str]:
    own = (each.name for each in project.team if each.check or each.ability)
    return [f"{name} rolls {check_text(project.terms_for(name))}." for name in own]


def purse_words(project: Project) -> str:
    if project.payer:
        return purse_name(FUND) if project.payer == FUND else f"{project.payer}'s purse"
    return "their gold" if project.is_shared else "the purse"


def ledger(view: ProjectView) -> Table:
    project, jumps, rows = view.project, view.jumps, list[list[Cell]]()
    for step in (None, *view.steps):
        number, progress = (step.number, step.after) if step else (0, 0)
        rows += [_ledger_row(project, step)] if step else []
        if number in jumps:
            why = "Corrected by the GM." if jumps[number] else "Restarted."
            rows.append(["", "", "", f"{progress} to {jumps[number]}", Styled(why, "notice")])
    return Table("rrrrl", ["#", "Day", "Cost", "Progress", "Roll"], rows)


def cost_text(project: Project, step: Step) -> str:
    """It names the payer, unless that is whoever rolled."""
    payer = step.payer or project.who
    other = f" from {purse_name(payer)}" * (step.cost > 0 and payer != step.check.who)
    return money_text(step.cost) + other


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
    elif step.event:
        lines.append((_event(step), " The check adds nothing." * (step.event == "setback")))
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
        project = stop.project
        report += [(strong(project.name), f" ({listed(project.names)})")]
        report += [("  ", *step_line(each, project.is_shared)) for each in steps[project.name]]
        report += [("  ", *line) for line in standing(stop.project)]
        report += [(f"  {stop_text(stop)}",), BLANK]
    report.append((downtime_text(downtime.summary),))
    if not downtime.summary.kept:
        return report
    report += [(kept_text(*each),) for each in downtime.summary.kept]
    choice = Remedy("{downtime(resume=True)} spends it, and {discard_downtime()} drops it.")
    return [*report, (choice,)]


def downtime_text(taken: DowntimeTaken) -> str:
    whose = f" for {listed(taken.who)}" if taken.who else ""
    if not taken.span:
        return f"The downtime that was left{whose} goes on."
    today = "" if taken.day is None else f" It is now day {decimal(in_days(taken.day), 2)}."
    return f"Downtime of {span_text(taken.span)}{whose}.{today}"


def standing(project: Project) -> list[Line]:
    """A progress bar, and what has been spent."""
    done = min(max(project.progress, 0), project.total) * _BAR // project.total
    bar = ("[", Styled("#" * done, "good"), Styled("-" * (_BAR - done), "faint"), "] ")
    used = used_text(project)
    lines: list[Line] = [(*bar, strong(f"{project.progress} of {project.total}"), f"  {used}")]
    for worker in project.workers if not project.complete else ():
        if worker.banked:
            whose = f"{worker.name}'s" if project.is_shared else "the"
            lines.append((f"Toward {whose} next check: {days_text(worker.banked)}.",))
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


def step_line(step: Step, names_roller: bool = False) -> Line:
    heading = f"Check {step.number}{f', {step.check.who}' * names_roller}: "
    return (heading, *_roll(step), f" Progress {step.before} to {step.after}.")


def stop_text(stop: Stop) -> str:
    why = {
        "time": "The time ran out.",
        "complete": "It is complete.",
        "setback": "It stopped at a setback, for the GM to say what happened.",
        "breakthrough": "It stopped at a breakthrough, for the GM to say what happened.",
        "blocked": "It is blocked.",
        "deadline": "It stopped because another check would pass its deadline.",
        "busy": "It got no time: other things came first.",
        "waiting": "It waits for a project that has stopped, and that shares a worker or a purse.",
    }[stop.reason]
    left = f" Time left: {days_text(stop.left)}." if stop.left else ""
    broken = (
        " It allows no breaks, so it waits for the GM." if stop.project.status == "broken" else ""
    )
    return " ".join([why, *stop.blocks]) + left + broken


def _event(step: Step) -> Styled:
    return Styled("Setback!", "bad") if step.event == "setback" else Styled("Breakthrough!", "good")


def _roll(step: Step) -> Line:
    check, sign = step.check, "-" if step.event == "setback" else "+"
    named = f", {degree_words(check.named_degree)}" if check.named_degree else ""
    event = f" {_event(step).text}" if step.event else ""
    extra = f" {sign}{step.extra.working}." if step.extra else ""
    said = step.note and f' "{step.note}"'
    return (*working(f"{one_line_working(check)}{named}{marks_on(check)}.{event}{extra}"), said)


def _ledger_row(project: Project, step: Step) -> list[Cell]:
    roller, payer = step.check.who, step.payer or project.who
    paid = f"paid by {purse_name(payer)}" * (step.cost > 0 and payer != roller)
    unusual = [
        roller * bool(project.team or paid or roller != project.who),
        step.ability or "",
        paid,
    ]
    worker = f"{', '.join(filter(None, unusual))}: " if any(unusual) else ""
    day = decimal(in_days(step.elapsed), 2)
    return [
        str(step.number),
        day,
        money_text(step.cost),
        f"{step.before} to {step.after}",
        (worker, *_roll(step)),
    ]
