"""The application: its routes, who gets in, and how often."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Any

from anyio import to_thread
from litestar import Litestar, Request, Response, Router, get, post
from litestar.connection import ASGIConnection
from litestar.datastructures import MutableScopeHeaders, State
from litestar.exceptions import NotAuthorizedException, NotFoundException
from litestar.middleware import (
    AbstractAuthenticationMiddleware,
    AuthenticationResult,
    DefineMiddleware,
)
from litestar.middleware.rate_limit import RateLimitConfig
from litestar.params import FromPath
from litestar.types import Message, Scope

from rollwright.hosting.limits import MOST_BYTES
from rollwright.web import views
from rollwright.web.api.campaign import CAMPAIGN_HANDLERS
from rollwright.web.api.description import description
from rollwright.web.api.handlers import HANDLERS
from rollwright.web.pages.index import ADDRESSES
from rollwright.web.refusals import ANSWERS
from rollwright.web.table import LiveTable

MOST_A_MINUTE = 600

_SHARED_STYLES = [
    files("rollwright.present") / "templates" / f"{e}.css" for e in ("theme", "charts")
]
# Indentation and whole-line comments are for the reader, and need not be sent to a phone.
# So no script may have a string that runs over several lines.
_STATIC = {
    file.name: re.sub(rb"(?m)^ *(//.*\n|/\*.*\*/\n)?", b"", file.read_bytes())
    for file in (*Path(__file__).with_name("static").iterdir(), *_SHARED_STYLES)
}
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "html": "text/html"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(table: LiveTable) -> Litestar:
    guarded = [DefineMiddleware(_Bearer, exclude_http_methods=()), _rate_limit()]
    return Litestar(
        [
            Router("/api", route_handlers=[*HANDLERS, *CAMPAIGN_HANDLERS], middleware=guarded),
            Router("/views", route_handlers=views.ROUTES, middleware=guarded),
            _description,
            _redeem,
            _static,
            _shell,
        ],
        state=State({"table": table}, deep_copy=False),
        lifespan=[table.feed.watching],
        logging_config=None,
        request_max_body_size=MOST_BYTES,
        before_send=[_add_headers],
        exception_handlers=ANSWERS,
        openapi_config=None,
    )


@get("/api/openapi.json", media_type="application/json", sync_to_thread=True)
def _description() -> bytes:
    return description()


@get([*ADDRESSES], media_type="text/html")
async def _shell() -> bytes:
    """The same empty page for everyone. Its script fetches the rest with the link's token."""
    return _STATIC["index.html"]


@post("/pass", status_code=200, media_type="text/plain")
async def _redeem(request: Request[Any, Any, Any]) -> str:
    """The GM's token, for the browser that `serve` has just opened."""
    code = (await request.body()).decode(errors="replace")
    link = await to_thread.run_sync(request.app.state.table.redeem, code)
    if link is None:
        raise NotAuthorizedException("This works only once. Use the GM's link.")
    return str(link.token)


@get("/static/{name:str}")
async def _static(name: FromPath[str]) -> Response[bytes]:
    """From memory, so no name that a request gives ever reaches the file system."""
    if name not in _STATIC:
        raise NotFoundException
    return Response(_STATIC[name], media_type=_TYPES.get(name.rpartition(".")[2], "text/plain"))


class _Bearer(AbstractAuthenticationMiddleware):
    """There are no cookies, so another site has nothing to make a browser send."""

    async def authenticate_request(
        self, connection: ASGIConnection[Any, Any, Any, Any]
    ) -> AuthenticationResult:
        scheme, _, token = connection.headers.get("Authorization", "").partition(" ")
        seat = await to_thread.run_sync(connection.app.state.table.seat, token.strip())
        if seat is None or scheme.lower() != "bearer":
            raise NotAuthorizedException(
                "This needs a link that works. An invitation works only once. "
                "Ask the GM for yours.",
                headers={"WWW-Authenticate": "Bearer"},
            )
        return AuthenticationResult(seat, None)


def _rate_limit() -> Any:
    return RateLimitConfig(
        ("minute", MOST_A_MINUTE),
        identifier_for_request=lambda request: request.user.link.token,
        check_throttle_handler=_is_limited,
    ).middleware


async def _is_limited(request: Request[Any, Any, Any]) -> bool:
    """The GM's link is for the GM's own programs too."""
    return not request.user.is_gm


async def _add_headers(message: Message, _: Scope) -> None:
    if message["type"] == "http.response.start":
        MutableScopeHeaders.from_message(message).update(_HEADERS)
