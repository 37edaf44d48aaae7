"""The log: reading it, following it, and undoing."""

from typing import Annotated, Literal

from litestar import Response, get
from litestar.params import FromQuery, HeaderParameter, QueryParameter
from litestar.response import Stream

from rollwright.campaign.log.pages import PAGE
from rollwright.campaign.seats import Seat
from rollwright.present.report import Json
from rollwright.present.wording.log import entry_json, page_json, undoable_json
from rollwright.web import jobs
from rollwright.web.bodies import Body
from rollwright.web.routing import Seated, changing, event_stream, reading, table_of

MOST_ENTRIES = 1_000


class Undo(Body, kw_only=True):
    seen: int | None = None


@reading("/log")
def log(
    request: Seated,
    last: Annotated[int, QueryParameter(ge=1, le=MOST_ENTRIES)] = PAGE,
    before: FromQuery[int | None] = None,
    who: FromQuery[str | None] = None,
    project: FromQuery[str | None] = None,
    kind: FromQuery[str | None] = None,
) -> Json:
    """As `log`. The GM's has secret rolls and hidden DCs, and a player's never does."""
    page = request.user.log(last=last, before=before, who=who, project=project, kind=kind)
    return page_json(page)


@get("/log/export", media_type="text/plain")
async def export(
    request: Seated,
    form: Annotated[Literal["markdown", "csv"], QueryParameter(name="format")] = "markdown",
) -> Response[bytes]:
    """The last 10,000 entries, as `log --markdown` or `log --csv` writes them.

    The GM's CSV has secrets. No other export does.
    """
    file = await table_of(request).worker.run(jobs.log_file, request.user, form)
    return Response(file, media_type=f"text/{form}")


@get("/events", media_type="text/event-stream")
async def events(
    request: Seated,
    after: Annotated[int | None, QueryParameter(ge=0)] = None,
    last_event: Annotated[int | None, HeaderParameter(name="Last-Event-ID", ge=0)] = None,
) -> Stream:
    """Server-sent events: each new entry of the log, once and in order, with its number as id."""
    start = after if last_event is None else last_event
    return await event_stream(request, start, entry_json)


@reading("/undo")
def next_to_undo(request: Seated) -> Json:
    """GM only. As `undo --dry-run`."""
    return undoable_json(request.user.as_gm("undo").next_to_undo())


@changing("/undo")
def undo(seat: Seat, data: Undo) -> object:
    """GM only. As `undo`. With `seen`, it is refused if the log has gone past that entry."""
    return seat.as_gm("undo").undo(seen=data.seen)


ROUTES = [log, export, events, next_to_undo, undo]
