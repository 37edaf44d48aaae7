"""The GM's page of links."""

from functools import lru_cache

import segno
from markupsafe import Markup

from rollwright.campaign.seats import Seat
from rollwright.web.pages.query import Query
from rollwright.web.pages.rendering import render


def listing(seat: Seat, query: Query) -> str:
    campaign = seat.as_gm("see the links")
    return render(
        "links",
        held=campaign.links.all(),
        url=query.table_url,
        qr_code=_qr_code,
        typed_dice=campaign.typed_dice,
        only_here=query.table_url.startswith("http://127."),
    )


@lru_cache(maxsize=256)
def _qr_code(link: str) -> Markup:
    # A fixed mask, since trying all eight takes most of the time.
    return Markup(segno.make_qr(link, mask=2).svg_inline(omitsize=True, light="#fff"))
