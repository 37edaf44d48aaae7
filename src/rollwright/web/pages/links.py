"""The GM's page of links."""

import segno
from markupsafe import Markup

from rollwright.errors import UnknownNameError
from rollwright.present.wording.links import address
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render
from rollwright.web.seat import TableSeat


def listing(seat: TableSeat, query: PageQuery) -> str:
    return render(
        "links",
        held=seat.links.all(),
        typed_dice=seat.typed_dice,
        only_here=query.table_url.startswith("http://127."),
    )


def one(seat: TableSeat, query: PageQuery) -> str:
    """A link's code, with nothing else beside it, since the screen is shown to a player."""
    held = seat.links.all()
    link = next((each for each in held if each.handle == query.text("handle")), None)
    if link is None:
        raise UnknownNameError("That link has just ended. Choose one from the list.")
    href = address(link, query.table_url)
    code = segno.make_qr(href).svg_inline(omitsize=True, light="#fff")
    return render("link", link=link, href=href, qr_code=Markup(code))
