"""The frame around every page, and the GM's pages for the campaign as a whole."""

from datetime import date

import segno
from markupsafe import Markup

from rollwright.campaign.permissions import PERMISSIONS
from rollwright.errors import UnknownNameError
from rollwright.files.writing import file_name
from rollwright.hosting.seat import TableSeat
from rollwright.present.wording.links import address
from rollwright.rules.rulesets.loading import PUBLISHED, STARTERS, built_in_ruleset
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render


def frame(seat: TableSeat, _: PageQuery) -> str:
    return render("frame", seat=seat)


def start(seat: TableSeat, _: PageQuery) -> str:
    seat.must_be_gm("start a campaign")
    published = sorted(map(built_in_ruleset, PUBLISHED), key=lambda rules: rules.title)
    return render("start", published=published, starters=[*map(built_in_ruleset, STARTERS)])


def settings(seat: TableSeat, _: PageQuery) -> str:
    seat.must_be_gm("manage the campaign")
    heading = seat.heading()
    stem = f"{file_name(heading.name or 'campaign').removesuffix('.toml')}-{date.today()}"
    return render(
        "campaign", heading=heading, stem=stem, permissions=seat.permissions(), deeds=PERMISSIONS
    )


def links(seat: TableSeat, query: PageQuery) -> str:
    return render("links", held=seat.links.all(), site=query.site)


def link(seat: TableSeat, query: PageQuery) -> str:
    """A link's code, with nothing else beside it, since the screen is shown to a player."""
    held = seat.links.all()
    found = next((each for each in held if each.handle == query.text("handle")), None)
    if found is None:
        raise UnknownNameError("That link has just ended. Choose one from the list.")
    href = address(found, query.site.url)
    code = segno.make_qr(href).svg_inline(omitsize=True, light="#fff")
    return render("link", link=found, href=href, qr_code=Markup(code), site=query.site)
