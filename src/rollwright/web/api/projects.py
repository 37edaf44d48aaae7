"""Projects and downtime."""

from typing import Literal

from litestar import get
from litestar.params import FromQuery

from rollwright.campaign.seats import Seat
from rollwright.present.report import Json
from rollwright.present.wording.projects import listing_json
from rollwright.values.names import PARTY
from rollwright.web import jobs
from rollwright.web.bodies import Body, Dice, Names, Rolling, Who
from rollwright.web.routing import Seated, changing, reading, table_of


class Terms(Body, kw_only=True):
    name: str
    total: int | None = None
    check: Names | None = None
    ability: str | None = None
    cost: float | str | None = None
    time: str | None = None
    every: str | None = None
    needs: Names | None = None
    crew: int | None = None
    consecutive: bool | None = None
    deadline: str | None = None
    have: Names = []


class NewProject(Terms, kw_only=True):
    who: str
    template: str | None = None
    helpers: int = 0


class ProjectSetting(Terms, kw_only=True):
    who: str | None = None
    lack: Names = []
    helpers: int | None = None


class Work(Rolling, kw_only=True):
    name: str
    who: Who = None
    note: str | None = None


class Note(Body, kw_only=True):
    name: str
    note: str
    check: int | None = None


class StatusChange(Body, kw_only=True):
    name: str
    action: Literal["pause", "continue", "restart", "abandon"]


class Downtime(Dice, kw_only=True):
    span: str | None = None
    resume: bool = False
    project: str | None = None
    who: Names = PARTY


class Discard(Body, kw_only=True):
    who: Names = PARTY


@reading("/projects")
def projects(request: Seated) -> Json:
    """As `project list`."""
    return listing_json(request.user.projects())


@get("/projects/show")
async def show(request: Seated, name: FromQuery[str]) -> Json:
    """As `project show`."""
    return await table_of(request).worker.run(jobs.project_json, request.user, name)


@changing("/projects")
def new(seat: Seat, data: NewProject) -> object:
    """GM only. As `project new`."""
    return seat.as_gm("start a project").projects.new(**data.options())


@changing("/projects/set")
def revise(seat: Seat, data: ProjectSetting) -> object:
    """GM only. As `project set`."""
    return seat.as_gm("change a project").projects.set(**data.options())


@changing("/projects/work")
def work(seat: Seat, data: Work) -> object:
    """As `project work`. A player works only on their own."""
    return seat.work(**data.options())


@changing("/projects/note")
def note(seat: Seat, data: Note) -> object:
    """GM only. As `project note`."""
    return seat.as_gm("say what happened").projects.note(**data.options())


@changing("/projects/status")
def change_status(seat: Seat, data: StatusChange) -> object:
    """GM only. As `project pause`, `continue`, `restart` or `abandon`."""
    held = seat.as_gm(f"{data.action} a project").projects
    return getattr(held, "resume" if data.action == "continue" else data.action)(data.name)


@changing("/downtime")
def downtime(seat: Seat, data: Downtime) -> object:
    """GM only. As `downtime`."""
    return seat.as_gm("give downtime").downtime(**data.options())


@changing("/downtime/discard")
def discard(seat: Seat, data: Discard) -> object:
    """GM only. As `downtime --discard`."""
    return seat.as_gm("drop downtime").discard_downtime(data.who)


ROUTES = [projects, show, new, revise, work, note, change_status, downtime, discard]
