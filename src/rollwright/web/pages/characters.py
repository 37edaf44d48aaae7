"""The party, one character, and the builder."""

from rollwright.actions.building import Build, CheckName
from rollwright.errors import ForbiddenError, RollwrightError
from rollwright.rules.checks.ratings import ratings
from rollwright.rules.editing.builder import open_choices
from rollwright.web.controls import worded
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render
from rollwright.web.pages.rolling import rollable
from rollwright.web.seat import TableSeat


def party(seat: TableSeat, _: PageQuery) -> str:
    members = seat.party.members()
    grid = seat.party.grid() if members else None
    return render("party", seat=seat, members=members, grid=grid, skills=rollable(members))


def character(seat: TableSeat, query: PageQuery) -> str:
    member = seat.party.member(query.text("who"))
    sheet = member.sheet
    return render(
        "character",
        seat=seat,
        member=member,
        sheet=sheet,
        choices=open_choices(sheet),
    )


def build(seat: TableSeat, query: PageQuery) -> str:
    """The answers are in the address, so the browser's Back button takes one back."""
    if seat.link.role not in CheckName.open_to:
        raise ForbiddenError("Only the GM can add a character. Ask them.")
    name, answers = query.text("name"), query.values.get("answer", [])
    if name is None:
        return render("welcome", seat=seat, name="", answers=[], error=None)
    try:
        name = seat.perform(CheckName(name))
    except RollwrightError as refusal:
        return render("welcome", seat=seat, name=name, answers=answers, error=worded(refusal, seat))
    error = None
    try:
        builder = seat.perform(Build(name, answers))
    except RollwrightError as refusal:
        answers, error = answers[:-1], worded(refusal, seat)
        builder = seat.perform(Build(name, answers))
    sheet = builder.sheet
    return render(
        "builder",
        seat=seat,
        sheet=sheet,
        rated=ratings(sheet).values(),
        question=builder.question,
        answers=answers,
        error=error,
    )
