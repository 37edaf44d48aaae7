"""Who sits at the table, and on what terms."""

from litestar import Response, post

from rollwright.campaign.seats import Seat
from rollwright.present.report import Json
from rollwright.present.wording.links import link_json, links_json, renewals_json
from rollwright.web.bodies import Body
from rollwright.web.routing import IdempotencyKey, Seated, carry_out, changing, reading, table_of


class Revocation(Body, kw_only=True):
    token: str


class Settings(Body, kw_only=True):
    typed_dice: bool


@reading("/me")
def me(request: Seated) -> Json:
    """Whose link this is."""
    seat = request.user
    return {"role": seat.link.role, "who": seat.link.who, "typed_dice": seat.may_type_dice}


@reading("/links")
def links(request: Seated) -> Json:
    """GM only. What `serve --json` prints."""
    return links_json(request.user.as_gm("see the links").links.all(), table_of(request).url)


@post("/links/invite", status_code=200)
async def invite(request: Seated, key: IdempotencyKey = None) -> Response[Json]:
    """GM only. A link that builds one character, and then becomes that character's own."""
    held, url = request.user.as_gm("invite a player").links, table_of(request).url
    return await carry_out(request, None, key, lambda: link_json(held.invite(), url))


@changing("/links/revoke")
def revoke(seat: Seat, data: Revocation) -> object:
    """GM only. As `revoke`, for the link with this token."""
    return renewals_json(seat.as_gm("revoke a link").links.revoke(data.token))


@changing("/settings")
def settings(seat: Seat, data: Settings) -> object:
    """GM only. Whether players may enter dice rolled by hand."""
    return seat.as_gm("change the table's settings").allow_typed_dice(data.typed_dice)


ROUTES = [me, links, invite, revoke, settings]
