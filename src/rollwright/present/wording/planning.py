"""What lies ahead: the calendar, a downtime's odds, and who should do a job."""

from rollwright.campaign.play.calendar import Calendar, DowntimeOdds, Finish, ProjectChance
from rollwright.errors import listed
from rollwright.present.report import BLANK, Cell, Line, Report, Styled, Table, faint, note, strong
from rollwright.present.views import report_of
from rollwright.present.wording.figures import decimal
from rollwright.present.wording.forecasts import chance_text
from rollwright.present.wording.terms import terms_text
from rollwright.rules.projects.advice import Advice, Candidate, Saving
from rollwright.rules.projects.project import Project
from rollwright.values.money import GOLD, money_text
from rollwright.values.spans import days_text

SUPPOSING = "The days suppose that everyone has downtime from today, and that the gold is found."
_WIDTH = 40
_FAINTEST = 1e-12


def day_text(day: float | None) -> str:
    return "-" if day is None else f"day {decimal(day, 2)}"


def today_text(day: float) -> str:
    return f"It is {day_text(day)}." if day else "It is day 0: no downtime has passed."


@report_of.add
def calendar_report(calendar: Calendar) -> Report:
    today: Line = (strong(today_text(calendar.day)),)
    if not calendar.projects:
        return [today, ("No project is active.",)]
    lines: list[list[Cell]] = [
        [who * (place == 0), each.project.name, _bar(*span)]
        for who, queue in timeline(calendar).items()
        for place, (each, *span) in enumerate(queue)
    ]
    key = f"From today to {day_text(last_day(calendar))}: # until likely, - until nearly certain."
    return [today, BLANK, *finishes_report(calendar), BLANK, Table("lll", (), lines), (faint(key),)]


def finishes_report(calendar: Calendar) -> Report:
    rows: list[list[Cell]] = [
        [
            strong(each.project.name),
            listed(each.project.names),
            *("?" if _is_unknown(each) else day_text(day) for day in _days(each)),
            _gold(each),
        ]
        for each in calendar.projects
    ]
    header = ["Project", "Who", "Likely", "9 times in 10", "With today's gold"]
    notes = [line for each in calendar.projects for line in _remarks(each)]
    return [Table("llrrr", header, rows), *notes, (faint(SUPPOSING),)]


def _days(finish: Finish) -> tuple[float | None, float | None]:
    return finish.likely_day, finish.nearly_certain_day


def _is_unknown(finish: Finish) -> bool:
    return bool(finish.why_not) and finish.likely_day is None


def _gold(finish: Finish) -> str:
    if finish.on_todays_gold is None:
        return "?"
    return (
        _chance(finish.on_todays_gold) if finish.project.terms.cost and finish.likely_day else "-"
    )


def _remarks(finish: Finish) -> list[Line]:
    lines = _holdups(finish.project, finish.blocks, finish.why_not)
    if finish.nearly_certain_day is None and not lines:
        why = (
            "It may miss its deadline" if finish.project.terms.deadline else "It may be broken off"
        )
        why = "It cannot meet its deadline" if finish.project.overdue else why
        lines.append(note(f"{finish.project.name}: {why}, and then stays unfinished."))
    return lines


def _holdups(project: Project, blocks: tuple[str, ...], why_not: str) -> list[Line]:
    unknown = [f"There is no exact figure. {why_not}"] if why_not else []
    return [note(f"{project.name}: {' '.join([*blocks, *unknown])}")] if blocks or unknown else []


def last_day(calendar: Calendar) -> float:
    return max([calendar.day, *filter(None, (e for f in calendar.projects for e in _days(f)))])


def timeline(calendar: Calendar) -> dict[str, list[tuple[Finish, float, float, float]]]:
    """Each worker's projects: the start, likely end and latest end, as shares of the width."""
    length = last_day(calendar) - calendar.day or 1
    rows: dict[str, list[tuple[Finish, float, float, float]]] = {}
    for who, queue in calendar.queues.items():
        start = 0.0
        for each in queue:
            likely, latest = (day and (day - calendar.day) / length for day in _days(each))
            if likely is None or who in each.passed_over:
                rows.setdefault(who, []).append((each, start, start, start))
            else:
                latest = 1.0 if latest is None else latest
                rows.setdefault(who, []).append((each, min(start, likely), likely, latest))
                start = max(start, likely)
    return rows


def _bar(start: float, likely: float, latest: float) -> Line:
    first, middle, last = (round(each * _WIDTH) for each in (start, likely, latest))
    sure = max(middle - first, likely > start)
    return (faint("." * first), Styled("#" * sure, "good"), "-" * max(last - first - sure, 0))


@report_of.add
def downtime_odds_report(odds: DowntimeOdds) -> Report:
    if not odds.projects:
        return [(f"No project is active, so {days_text(odds.time)} would only pass.",)]
    rows: list[list[Cell]] = [
        [
            strong(each.project.name),
            listed(each.project.names),
            f"{each.project.progress} of {each.project.total}",
            _finishing(each),
        ]
        for each in odds.projects
    ]
    return [
        Table("llrr", ["Project", "Who", "Progress", f"Finished in {days_text(odds.time)}"], rows),
        *(line for e in odds.projects for line in _holdups(e.project, e.blocks, e.why_not)),
        (faint("This counts the queues and the gold, and goes on after each setback."),),
    ]


def _finishing(each: ProjectChance) -> Cell:
    return "?" if each.chance is None else strong(_chance(each.chance))


def _chance(chance: float) -> str:
    return chance_text(chance if chance > _FAINTEST else 0, certain=False)


@report_of.add
def advice_report(advice: Advice) -> Report:
    report: Report = [(terms_text(advice.terms),), BLANK, _candidates(advice)]
    report += [note(f"{e.lacks} These figures suppose one.") for e in advice.workers if e.lacks]
    report += [note(f"{who} is left out. {why}") for who, why in advice.unfit.items()]
    for each in advice.workers:
        if each.savings:
            report += [BLANK, _savings(each, priced=advice.terms.cost > 0)]
    return report


def _candidates(advice: Advice) -> Table:
    first = advice.workers[0].forecast
    columns = {
        "Rolls": True,
        "Checks": True,
        "Days": True,
        "Cost": advice.terms.cost > 0,
        "Enough 9 in 10": advice.terms.cost > 0,
        "In budget": first.budget is not None and advice.terms.cost > 0,
        "In time": first.deadline is not None,
    }
    rows: list[list[Cell]] = []
    for each in advice.workers:
        forecast = each.forecast
        check = forecast.next_check
        cells = [
            f"{check.skill_name}, {check.expression}"
            if "," in advice.terms.check
            else check.expression,
            *(decimal(spread.mean, 2) for spread in (forecast.checks, forecast.days)),
            *(money_text(gp * GOLD) for gp in (forecast.cost_gp.mean, forecast.cost_gp.p90)),
            *(_chance(e or 0) for e in (forecast.within_budget, forecast.within_deadline)),
        ]
        shown = (cell for cell, is_shown in zip(cells, columns.values(), strict=True) if is_shown)
        rows.append([strong(each.who), *shown])
    header = ["", *(name for name, is_shown in columns.items() if is_shown)]
    return Table("ll" + "r" * (len(header) - 2), header, rows)


def _savings(candidate: Candidate, *, priced: bool) -> Table:
    def row(saving: Saving) -> list[Cell]:
        gold = f"{'-' * (round(saving.gp * GOLD) < 0)}{money_text(abs(saving.gp) * GOLD)}"
        return [saving.what, decimal(saving.days, 2), *[gold] * priced]

    header = [f"What would help {candidate.who}", "Days saved", *["Gold saved"] * priced]
    return Table("lrr"[: len(header)], header, [*map(row, candidate.savings)])
