"""Turns a function of a seat and a body into a route."""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias, get_type_hints

from anyio import to_thread
from litestar import Request, Response, get, post
from litestar.datastructures import State
from litestar.handlers import HTTPRouteHandler
from litestar.params import BodyKwarg, HeaderParameter
from litestar.response import Stream
from msgspec import json

from rollwright.campaign.seats import Seat
from rollwright.present.report import Json
from rollwright.present.views import to_json
from rollwright.web.feed import Render
from rollwright.web.table import LiveTable

Seated: TypeAlias = Request[Seat, None, State]
Action: TypeAlias = Callable[[Seat, Any], object]
"""It returns a result of the library, or JSON."""

IdempotencyKey: TypeAlias = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key",
        min_length=1,
        max_length=255,
        description="A request that is sent again with the same key gets its first answer.",
    ),
]


def table_of(request: Seated) -> LiveTable:
    table: LiveTable = request.app.state.table
    return table


def reading(path: str) -> Callable[[Any], HTTPRouteHandler]:
    """A GET that runs in a thread, where it can wait for the campaign."""
    return get(path, sync_to_thread=True)


def asking(path: str) -> Callable[[Action], HTTPRouteHandler]:
    """A POST that changes nothing."""

    def route(action: Action) -> HTTPRouteHandler:
        def handler(request: Seated, data: Any) -> Json:
            return to_json(action(request.user, data))

        return post(path, status_code=200, sync_to_thread=True)(_standing_for(action, handler))

    return route


def changing(path: str) -> Callable[[Action], HTTPRouteHandler]:
    """A POST that changes the campaign."""

    def route(action: Action) -> HTTPRouteHandler:
        async def handler(request: Seated, data: Any, key: IdempotencyKey = None) -> Response[Json]:
            return await carry_out(request, data, key, lambda: action(request.user, data))

        return post(path, status_code=200)(_standing_for(action, handler))

    return route


async def carry_out(
    request: Seated, data: object, key: str | None, act: Callable[[], object]
) -> Response[Any]:
    """Make a change no more than once, and tell the streams."""

    def reply() -> bytes:
        result = act()
        return json.encode(result if isinstance(result, dict) else to_json(result))

    asked = json.encode([request.scope["path"], data])
    answer = await to_thread.run_sync(request.user.once, key, asked, reply)
    table_of(request).feed.notice_change()
    headers = {"Idempotent-Replayed": "true"} if answer.repeated else {}
    return Response(answer.body, media_type="application/json", headers=headers)


async def event_stream(request: Seated, after: int | None, render: Render) -> Stream:
    events = await table_of(request).feed.stream(request.user, after, render)
    # The header keeps nginx from holding events back.
    return Stream(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _standing_for(action: Action, handler: Callable[..., Any]) -> Callable[..., Any]:
    """Litestar validates and describes a route by its handler's name, docstring and types."""
    handler.__name__, handler.__doc__ = action.__name__, action.__doc__
    shape = get_type_hints(action)["data"]
    body = Annotated[shape, BodyKwarg()]  # type: ignore[valid-type]
    handler.__annotations__ = handler.__annotations__ | {"data": body}
    return handler
