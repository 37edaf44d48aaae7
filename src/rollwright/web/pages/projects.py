"""The projects, and one project with its ledger and forecast."""

from rollwright.present.charts.contents import forecast_chart, progress_panel
from rollwright.present.wording.forecasts import summary
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render
from rollwright.web.pages.rolling import rollable
from rollwright.web.seat import TableSeat


def listing(seat: TableSeat, _: PageQuery) -> str:
    members = seat.party.members() if seat.is_gm else [seat.party.member()]
    held = sorted(
        seat.projects.all(),
        key=lambda each: (not each.is_owed_work_by(each.who), each.who != seat.link.who),
    )
    return render(
        "projects",
        seat=seat,
        second=None if seat.is_gm else seat.second_chances(),
        held=held,
        holdups=seat.projects.holdups(),
        stops=seat.projects.interrupted().values(),
        members=members,
        skills=rollable(members),
    )


def one(seat: TableSeat, query: PageQuery) -> str:
    view = seat.projects.show(query.text("name") or "")
    forecast, members = view.forecast, seat.party.members() if seat.is_gm else []
    return render(
        "project",
        seat=seat,
        second=None if seat.is_gm else seat.second_chances(),
        view=view,
        project=view.project,
        holdup=seat.projects.holdups().get(view.project.name),
        stops=seat.projects.interrupted().values(),
        members=members,
        skills=rollable(members),
        progress=progress_panel(view.project, view.steps, view.restarts),
        outlook=forecast and forecast_chart(forecast).panels[1:],
        summary=forecast and summary(forecast, "the purse"),
    )
