"""The party, and one character."""

from msgspec.structs import replace

from rollwright.actions.importing import UploadFiles
from rollwright.actions.purses import MOST_LINES, ShowLedger
from rollwright.hosting.seat import TableSeat
from rollwright.present.wording.party import grid_report
from rollwright.rules.editing.builder import open_choices
from rollwright.values.money import FUND
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render
from rollwright.web.pages.rolling import rollable


def party(seat: TableSeat, _: PageQuery) -> str:
    members = seat.party.members()
    grid = grid_report(seat.party.grid()) if members else None
    fund = seat.purse(FUND).fund
    return render(
        "party", seat=seat, members=members, grid=grid, skills=rollable(members), fund=fund
    )


def character(seat: TableSeat, query: PageQuery) -> str:
    member = seat.party.member(query.text("who"))
    sheet = member.sheet
    return render(
        "character",
        seat=seat,
        member=member,
        sheet=sheet,
        choices=open_choices(sheet),
        fund=seat.purse(FUND if seat.is_gm else None).fund,
        others=[each for each in seat.suggest("partner") if each != sheet.name],
    )


def corrections(seat: TableSeat, query: PageQuery) -> str:
    seat.must_be_gm("correct a sheet")
    return render("corrections", seat=seat, sheet=seat.party.member(query.text("who")).sheet)


def ledger(seat: TableSeat, query: PageQuery) -> str:
    return render("ledger", ledger=seat.perform(query.action(ShowLedger)), most=MOST_LINES)


def npcs(seat: TableSeat, _: PageQuery) -> str:
    rules = seat.rules
    skills = [each for each in (*rules.trainable, *rules.rolls) if each.kind in rules.kinds]
    return render("npcs", seat=seat, rules=rules, npcs=seat.npcs.all(), skills=skills)


def review(seat: TableSeat, asked: UploadFiles) -> str:
    """The GM is shown every update and refusal, and so can agree to them."""
    trial = replace(asked, dry_run=True, replace=seat.is_gm, skip_refused=seat.is_gm)
    return render("arrivals", seat=seat, found=seat.perform(seat.perform(trial)).imports)
