"""Links to the web table."""

from collections.abc import Sequence

from rollwright.campaign.links import Link, LinkList, Renewals
from rollwright.present.report import BLANK, Report, faint, strong
from rollwright.present.views import report_of


def address(link: Link, url: str) -> str:
    """A browser never sends what follows the #, so the token reaches no log and no referrer."""
    return f"{url}/#seat={link.token}"


def holder(link: Link) -> str:
    return link.who or ("Game master" if link.role == "gm" else "Invitation")


def links_report(links: Sequence[Link], url: str) -> Report:
    # Lines, since a table would fold a link in a narrow terminal.
    width = max(len(holder(link)) for link in links)
    return [
        ("The table is open. Each link is a secret: give players only their own.",),
        BLANK,
        *((strong(f"  {holder(link):<{width}}  "), address(link, url)) for link in links),
        BLANK,
        (faint("The game master's Links page has QR codes and invitations. Ctrl-C stops."),),
    ]


@report_of.add
def renewals_report(links: Renewals | LinkList) -> Report:
    ends: Report = [
        (strong(holder(link)), f": the link now ends in {address(link, '')}") for link in links
    ]
    return ends or [("No invitation is open now.",)]
