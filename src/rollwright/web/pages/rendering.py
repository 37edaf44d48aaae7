"""Fills a template. Everything is escaped, except what `present.html` has escaped already."""

from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rollwright.errors import listed
from rollwright.present.charts.svg import Drawing
from rollwright.present.formats.html import as_html, line_html
from rollwright.present.wording import (
    checks,
    effects,
    figures,
    links,
    log as entries,
    party,
    projects,
    requests,
    sheets,
    terms,
)
from rollwright.present.wording.rolls import working
from rollwright.values.money import money_text
from rollwright.values.names import LONGEST_NAME, LONGEST_NOTE
from rollwright.values.spans import days_text

_TEMPLATES = Environment(
    loader=PackageLoader("rollwright.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {
    "report": lambda report: Markup(as_html(report)),
    "line": lambda line: Markup(line_html(line)),
    "percent": figures.percent,
    "decimal": figures.decimal,
    "money": money_text,
    "days": days_text,
}
_TEMPLATES.globals |= {
    "address": lambda path, **query: f"{path}?{urlencode(query, doseq=True)}",
    "Drawing": Drawing,
    "listed": listed,
    "LONGEST_NAME": LONGEST_NAME,
    "LONGEST_NOTE": LONGEST_NOTE,
    "working": working,
    # The wording that the command line uses too.
    "checks": checks,
    "effects": effects,
    "entries": entries,
    "links": links,
    "party": party,
    "projects": projects,
    "requests": requests,
    "sheets": sheets,
    "terms": terms,
}


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)
