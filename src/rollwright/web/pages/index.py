"""Every view, by the name that the browser asks for."""

from collections.abc import Callable
from typing import Any, TypeAlias

from rollwright.actions.action import Action
from rollwright.actions.checks import FindAnyOdds
from rollwright.actions.contests import FindContestOdds
from rollwright.actions.downtime import FindDowntimeOdds
from rollwright.actions.importing import UploadFiles
from rollwright.actions.rules import PreviewRules
from rollwright.hosting.seat import TableSeat
from rollwright.web.pages import (
    building,
    campaign,
    characters,
    log,
    projects,
    rolling,
    rules,
    studies,
)
from rollwright.web.pages.query import PageQuery

View: TypeAlias = Callable[[TableSeat, PageQuery], str]
Drawer: TypeAlias = Callable[[TableSeat, Any], str]

VIEWS: dict[str, View] = {
    "frame": campaign.frame,
    "start": campaign.start,
    "campaign": campaign.settings,
    "links": campaign.links,
    "link": campaign.link,
    "entries": log.entries,
    "undo": log.undo,
    "redo": log.redo,
    "home": rolling.home,
    "options": rolling.options,
    "amend": rolling.amend,
    "party": characters.party,
    "character": characters.character,
    "corrections": characters.corrections,
    "projects": projects.listing,
    "rules": rules.show,
}
HEAVY_VIEWS: dict[str, View] = {
    "build": building.build,
    "npcs": characters.npcs,
    "project": projects.one,
    "search": log.search,
    "distribution": studies.distribution,
    "odds": studies.odds,
    "compare": studies.compare,
    "forecast": studies.forecast,
    "price": studies.price,
    "plan": studies.plan,
    "calendar": projects.calendar,
    "ledger": characters.ledger,
}
"""These are drawn by the worker."""

PREVIEWS: dict[str, tuple[type[Action[Any]], Drawer]] = {
    "check": (FindAnyOdds, rolling.check_preview),
    "contest": (FindContestOdds, rolling.contest_preview),
}
REVIEWS: dict[str, tuple[type[Action[Any]], Drawer]] = {
    "rules": (PreviewRules, rules.review),
    "import": (UploadFiles, characters.review),
    "downtime": (FindDowntimeOdds, projects.downtime_odds),
}
"""What a form would do, shown before it is confirmed. These are drawn by the worker too."""

ADDRESSES = (
    *("/", "/log", "/search", "/party", "/npcs", "/character", "/build", "/projects", "/project"),
    *("/odds", "/compare", "/forecast", "/price", "/rules", "/links", "/campaign", "/corrections"),
    *("/plan", "/calendar", "/ledger"),
)
"""What the browser's address bar can show."""
