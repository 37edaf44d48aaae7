"""Answers the API's routes."""

from functools import partial
from io import StringIO
from typing import Annotated, Any, Literal

from anyio import to_thread
from litestar import Response, get, route
from litestar.handlers import HTTPRouteHandler
from litestar.params import HeaderParameter, QueryParameter
from litestar.response import Stream
from msgspec import json
from msgspec.structs import replace

from rollwright.actions.action import Action
from rollwright.actions.log import ReadOwnLog
from rollwright.actions.studies import CompareRules
from rollwright.campaign.log.reading import LONGEST_PAGE
from rollwright.hosting.limits import MOST_BYTES
from rollwright.hosting.seat import TableSeat
from rollwright.present.formats.comparison_files import ComparisonForm, write_comparison
from rollwright.present.formats.log_exports import CSV_ENCODING, write_csv, write_markdown
from rollwright.present.views import json_of
from rollwright.web.api.bodies import read_action
from rollwright.web.api.routes import LARGER_BODIES, ROUTES, WITH_ADDRESS
from rollwright.web.table import Seated, event_stream, table_of

LONGEST_KEY = 255

_Key = Annotated[
    str | None, HeaderParameter(name="Idempotency-Key", min_length=1, max_length=LONGEST_KEY)
]


def _handler(name: str, kind: type[Action[Any]]) -> HTTPRouteHandler:
    method, path = name.split()

    async def handle(request: Seated, key: _Key = None) -> Response[bytes]:
        seat, table, headers = request.user, table_of(request), {}
        step: Any = await read_action(request, kind)
        if step.is_slow:
            step = await table.worker.run(_answer, seat, step, table.site.url)
        if isinstance(step, Action):
            act, changes = partial(_answer, seat, step, table.site.url), step.changes_campaign
            if key and changes and method == "POST":
                asked = repr((path, step)).encode(errors="replace")  # it leaves out defaults
                reply = await to_thread.run_sync(partial(seat.once, key, act, request=asked))
                step = reply.text
                headers = {"Idempotent-Replayed": "true"} if reply.repeated else {}
            else:
                step = await to_thread.run_sync(act)
            if changes:
                table.feed.notice_change()
        return Response(str(step).encode(), media_type="application/json", headers=headers)

    return route(
        path,
        http_method="GET" if method == "GET" else "POST",
        status_code=200,
        request_max_body_size=LARGER_BODIES.get(kind, MOST_BYTES),
    )(handle)


def _answer(seat: TableSeat, action: Any, url: str) -> Any:
    """The result's JSON. Slow work that leads to a change gives the action that makes it."""
    result = seat.perform(action)
    if isinstance(result, Action):
        return result
    with_address = WITH_ADDRESS.get(type(action))
    return json.encode(with_address(result, url) if with_address else json_of(result)).decode()


@get("/log/export")
async def export(
    request: Seated,
    form: Annotated[Literal["markdown", "csv"], QueryParameter(name="format")] = "markdown",
) -> Response[bytes]:
    """The last 10,000 entries, as a recap or a table. Only the GM's table has secrets."""
    filters = await read_action(request, ReadOwnLog)
    file = await table_of(request).worker.run(_log_file, request.user, form, filters)
    return Response(file, media_type=f"text/{form}")


def _log_file(seat: TableSeat, form: str, filters: ReadOwnLog) -> bytes:
    text, entries = StringIO(), seat.perform(replace(filters, last=LONGEST_PAGE)).entries
    (write_csv if form == "csv" else write_markdown)(entries, text)
    return text.getvalue().encode(CSV_ENCODING if form == "csv" else "utf-8")


@get("/compare/export")
async def export_comparison(
    request: Seated, form: Annotated[ComparisonForm, QueryParameter(name="format")] = "html"
) -> Response[bytes]:
    """A comparison as a page to publish, Markdown or a table. It takes the keys of `compare`."""
    asked = await read_action(request, CompareRules)
    file = await table_of(request).worker.run(_comparison_file, request.user, form, asked)
    return Response(file, media_type=f"text/{form}", headers={"Content-Disposition": "attachment"})


def _comparison_file(seat: TableSeat, form: ComparisonForm, asked: CompareRules) -> bytes:
    write_comparison(seat.perform(asked), text := StringIO(), form)
    return text.getvalue().encode(CSV_ENCODING if form == "csv" else "utf-8")


@get("/events", media_type="text/event-stream")
async def events(
    request: Seated,
    after: Annotated[int | None, QueryParameter(ge=0)] = None,
    last_event: Annotated[int | None, HeaderParameter(name="Last-Event-ID", ge=0)] = None,
) -> Stream:
    """Server-sent events: each new entry of the log, once and in order, with its number as id."""
    return await event_stream(request, after if last_event is None else last_event, json_of)


HANDLERS = [*(_handler(*each) for each in ROUTES.items()), export, export_comparison, events]
