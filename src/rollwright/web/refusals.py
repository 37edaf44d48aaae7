"""How a request is refused: the status and the message."""

from traceback import print_exception
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException
from litestar.types import ExceptionHandlersMap
from msgspec import Struct

from rollwright.errors import CampaignError, ForbiddenError, RollwrightError
from rollwright.hosting.limits import size_text
from rollwright.hosting.worker import BusyError
from rollwright.web.controls import worded

_STATUSES: dict[type, int] = {ForbiddenError: 403, BusyError: 429, CampaignError: 503}
MEANINGS = {
    400: "The request is malformed.",
    401: "The token is missing or revoked.",
    403: "This link may not do that.",
    413: "The body is too large.",
    422: "The rules or a limit forbid it, or a name matches nothing.",
    429: "This link is asking too much at once.",
    503: "The campaign file cannot be read or written.",
}
_REMEDIES = {
    404: "There is nothing at this address. /api/openapi.json lists the routes.",
    405: "This route does not take that method. /api/openapi.json lists those that it does.",
    429: "This link has sent too many requests. Wait a minute.",
}


class Refusal(Struct, omit_defaults=True):
    """Nothing was changed."""

    error: str
    field: str | None = None
    """The key at fault, if that is known. Within a list, it is as in `opponents.0.plus`."""


def _refusal(request: Request[Any, Any, Any], error: RollwrightError) -> Response[Refusal]:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
    on_a_page = "Rollwright-Page" in request.headers
    message = worded(error, request.scope.get("user"), on_a_page=on_a_page)
    return Response(Refusal(message, error.field), status_code=status)


def _bad_request(request: Request[Any, Any, Any], error: HTTPException) -> Response[Refusal]:
    message = _REMEDIES.get(error.status_code, error.detail)
    if error.status_code == 413:
        most = request.route_handler.resolve_request_max_body_size() or 0
        message = f"A request here can be at most {size_text(most)}. Send less."
    elif error.status_code == 400:
        problems = error.extra if isinstance(error.extra, list) else []
        causes = "; ".join(f"{each.get('key')}: {each['message']}" for each in problems) or message
        message = f"This request is malformed ({causes}). /api/openapi.json describes it."
    return _error(message, error.status_code, error.headers)


def _fault(_: object, error: Exception) -> Response[Refusal]:
    print_exception(error)
    return _error("This is a fault in Rollwright. The GM's terminal has the details.", 500)


def _error(message: str, status: int, headers: dict[str, str] | None = None) -> Response[Refusal]:
    return Response(Refusal(message), status_code=status, headers=headers)


ANSWERS: ExceptionHandlersMap = {
    RollwrightError: _refusal,
    HTTPException: _bad_request,
    RecursionError: lambda *_: _error("This JSON is nested too deeply. Flatten it.", 400),
    Exception: _fault,
}
