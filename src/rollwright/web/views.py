"""The routes under /views, which only our own pages call."""

from typing import Any
from urllib.parse import parse_qs

from anyio import to_thread
from litestar import get, post
from litestar.exceptions import HTTPException, NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, FromQuery
from litestar.response import Stream

from rollwright.actions.action import Action
from rollwright.hosting.limits import MOST_BYTES
from rollwright.web.api.bodies import read_action
from rollwright.web.api.routes import LARGER_BODIES
from rollwright.web.pages import log
from rollwright.web.pages.index import HEAVY_VIEWS, PREVIEWS, REVIEWS, VIEWS, Drawer
from rollwright.web.pages.query import PageQuery
from rollwright.web.table import Seated, event_stream, table_of


@get("/{name:str}", media_type="text/html")
async def view(request: Seated, name: FromPath[str]) -> str:
    table = table_of(request)
    query = PageQuery(parse_qs(request.url.query, keep_blank_values=True), table.site)
    if name in HEAVY_VIEWS:
        return await table.worker.run(HEAVY_VIEWS[name], request.user, query)
    if name not in VIEWS:
        raise NotFoundException
    return await to_thread.run_sync(VIEWS[name], request.user, query)


@get("/events", media_type="text/event-stream")
async def events(
    request: Seated, after: FromQuery[int], logged_at: FromQuery[str | None] = None
) -> Stream:
    """`logged_at` is the time of the page's newest entry, which a restored campaign may lack."""
    # The stream comes first, so that a restore just after the test still ends it.
    stream = await event_stream(request, max(after, 0), log.event)
    if logged_at and not await to_thread.run_sync(log.has_entry, request.user, after, logged_at):
        raise HTTPException("The campaign has been restored. Load the page again.", status_code=409)
    return stream


@post(
    "/previews/{name:str}",
    status_code=200,
    media_type="text/html",
)
async def preview(request: Seated, name: FromPath[str]) -> str:
    """What a form would do, as it is filled in now."""
    if name not in PREVIEWS:
        raise NotFoundException
    kind, draw = PREVIEWS[name]
    return await to_thread.run_sync(draw, request.user, await read_action(request, kind))


def _review(name: str, kind: type[Action[Any]], draw: Drawer) -> HTTPRouteHandler:
    async def review(request: Seated) -> str:
        action = await read_action(request, kind)
        return await table_of(request).worker.run(draw, request.user, action)

    most = LARGER_BODIES.get(kind, MOST_BYTES)
    return post(
        f"/reviews/{name}", status_code=200, media_type="text/html", request_max_body_size=most
    )(review)


ROUTES = [view, events, preview, *(_review(name, *each) for name, each in REVIEWS.items())]
