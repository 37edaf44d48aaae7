"""The GM's page of links."""

from functools import lru_cache

import segno
from markupsafe import Markup

from rollwright.campaign.seats import Seat
from rollwright.present.links import address, holder
from rollwright.web.pages.query import Query
from rollwright.web.pages.rendering import render


def listing(seat: Seat, query: Query) -> str:
    campaign = seat.as_gm("see the links")
    cards = [(link, holder(link), address(link, query.table_url)) for link in campaign.links.all()]
    return render(
        "links",
        cards=cards,
        qr_code=_qr_code,
        typed_dice=campaign.typed_dice,
        only_here=query.table_url.startswith("http://127."),
    )


@lru_cache(maxsize=256)
def _qr_code(link: str) -> Markup:
    # A fixed mask, since trying all eight takes most of the time.
    return Markup(segno.make_qr(link, mask=2).svg_inline(omitsize=True, light="#fff"))
