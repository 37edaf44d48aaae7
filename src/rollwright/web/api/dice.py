"""Rolls, checks, contests and requests."""

from rollwright.campaign.seats import Seat
from rollwright.present.report import Json
from rollwright.present.wording.log import facts_json
from rollwright.present.wording.requests import listing_json
from rollwright.values.names import PARTY
from rollwright.web.bodies import (
    Body,
    Dice,
    Faces,
    Meeting,
    Names,
    Rolling,
    Situation,
    Trying,
    Who,
)
from rollwright.web.routing import Seated, asking, changing, reading


class FreeRoll(Dice, kw_only=True):
    expression: str
    who: Who = None
    secret: bool = False


class Check(Trying, kw_only=True):
    faces: Faces = None
    seed: int | None = None


class Contest(Meeting, kw_only=True):
    faces: Faces = None
    seed: int | None = None


class Ruling(Body, kw_only=True):
    winner: str
    entry: int | None = None
    pairing: int | None = None


class NewRequest(Situation, kw_only=True):
    skill: Names
    who: Names = PARTY
    dc: int | str | None = None
    hide_dc: bool = False
    note: str | None = None


class Answer(Rolling, kw_only=True):
    number: int
    who: Who = None


class Closing(Body, kw_only=True):
    number: int


@changing("/rolls")
def roll(seat: Seat, data: FreeRoll) -> object:
    """Roll and log dice notation, as `roll --who` does."""
    return seat.roll(**data.options())


@changing("/checks")
def check(seat: Seat, data: Check) -> object:
    """Make a check, as `check` does. Several names, or "party", make a group check."""
    return seat.check(**data.options())


@asking("/checks/odds")
def check_odds(seat: Seat, data: Trying) -> object:
    """As `check --odds`."""
    return seat.check_odds(**data.options())


@changing("/contests")
def contest(seat: Seat, data: Contest) -> object:
    """GM only. As `contest`. A side's `who` is a character, "party" or a bare bonus."""
    return seat.contest(*data.attempts(), **data.options("first", "opponents"))


@asking("/contests/odds")
def contest_odds(seat: Seat, data: Meeting) -> object:
    """GM only. As `contest --odds`."""
    return seat.contest_odds(*data.attempts(), ties=data.ties, secret=data.secret)


@changing("/contests/settle")
def settle(seat: Seat, data: Ruling) -> object:
    """GM only. As `settle`. With `entry`, it is refused unless that is the latest contest."""
    return seat.as_gm("settle a stalemate").settle(**data.options())


@reading("/requests")
def open_requests(request: Seated) -> Json:
    """As `request list`."""
    return listing_json(request.user.requests())


@changing("/requests")
def ask(seat: Seat, data: NewRequest) -> object:
    """GM only. As `request new`."""
    return seat.ask(**data.options())


@changing("/requests/answer")
def answer(seat: Seat, data: Answer) -> object:
    """As `request answer`. With no `who`, the GM answers for all who have yet to."""
    return facts_json(seat.answer(**data.options()))


@changing("/requests/close")
def close(seat: Seat, data: Closing) -> object:
    """GM only. As `request close`."""
    return seat.as_gm("close a request").requests.close(data.number)


ROUTES = [roll, check, check_odds, contest, contest_odds, settle, open_requests, ask, answer, close]
