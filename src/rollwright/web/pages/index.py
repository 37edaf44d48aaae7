"""Every view, by the name that the browser asks for."""

from collections.abc import Callable
from typing import TypeAlias

from rollwright.web.pages import characters, links, log, projects, rolling, studies
from rollwright.web.pages.query import PageQuery
from rollwright.web.seat import TableSeat

View: TypeAlias = Callable[[TableSeat, PageQuery], str]

VIEWS: dict[str, View] = {
    "frame": log.frame,
    "entries": log.entries,
    "home": rolling.home,
    "options": rolling.options,
    "party": characters.party,
    "character": characters.character,
    "projects": projects.listing,
    "links": links.listing,
    "link": links.one,
    "undo": log.undo,
}
HEAVY_VIEWS: dict[str, View] = {
    "build": characters.build,
    "project": projects.one,
    "distribution": studies.distribution,
    "odds": studies.odds,
    "compare": studies.compare,
    "forecast": studies.forecast,
}
"""These are drawn by the worker."""

ADDRESSES = (
    *("/", "/log", "/party", "/character", "/build", "/projects", "/project", "/links"),
    *("/odds", "/compare", "/forecast"),
)
"""What the browser's address bar can show."""
