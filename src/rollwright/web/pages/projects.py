"""The projects, one project with its ledger and forecast, and the calendar."""

from rollwright.actions.downtime import FindDowntimeOdds
from rollwright.hosting.seat import TableSeat
from rollwright.present.charts.contents import forecast_chart, progress_panel
from rollwright.present.wording.forecasts import summary
from rollwright.present.wording.projects import purse_words
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render
from rollwright.web.pages.rolling import rollable


def listing(seat: TableSeat, _: PageQuery) -> str:
    members = seat.party.members() if seat.is_gm else [seat.party.member()]
    held = sorted(
        seat.projects.all(),
        key=lambda each: (not each.is_unfinished, seat.link.who not in each.names, each.rank),
    )
    return render(
        "projects",
        seat=seat,
        second=None if seat.is_gm else seat.second_chances(),
        held=held,
        day=seat.heading().day,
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
        progress=progress_panel(view.project, view.steps, view.jumps),
        outlook=forecast and forecast_chart(forecast).panels[1:],
        summary=forecast and summary(forecast, purse_words(view.project)),
    )


def calendar(seat: TableSeat, _: PageQuery) -> str:
    return render("calendar", seat=seat, calendar=seat.calendar())


def downtime_odds(seat: TableSeat, asked: FindDowntimeOdds) -> str:
    return render("downtime_odds", seat=seat, odds=seat.perform(asked))
