"""Fills one of the web table's templates."""

from collections.abc import Callable
from urllib.parse import urlencode

from markupsafe import Markup

from rollwright.errors import ForbiddenError, RollwrightError, listed
from rollwright.hosting.limits import (
    MOST_BACKUP_BYTES,
    MOST_FILE_BYTES,
    MOST_IMPORT_BYTES,
    size_text,
)
from rollwright.hosting.seat import TableSeat
from rollwright.present.formats.templating import templates
from rollwright.present.wording import (
    checks,
    contests,
    effects,
    imports,
    links,
    log as entries,
    party,
    planning,
    projects,
    purses,
    requests,
    rulesets,
    sheets,
    terms,
)
from rollwright.present.wording.rolls import working
from rollwright.values.money import FUND, money_text
from rollwright.values.names import LONGEST_NAME, LONGEST_NOTE
from rollwright.values.spans import days_text, span_text
from rollwright.web.controls import worded

_TEMPLATES = templates("rollwright.web")
_TEMPLATES.filters |= {
    "names": lambda things: [each.name for each in things],
    "rule_name": rulesets.rule_name,
    "money": money_text,
    "days": days_text,
    "span": span_text,
    "size": size_text,
}
_TEMPLATES.globals |= {
    "address": lambda path, **query: f"{path}?{urlencode(query, doseq=True)}",
    "listed": listed,
    "FUND": FUND,
    "LONGEST_NAME": LONGEST_NAME,
    "LONGEST_NOTE": LONGEST_NOTE,
    "MOST_FILE_BYTES": MOST_FILE_BYTES,
    "MOST_IMPORT_BYTES": MOST_IMPORT_BYTES,
    "MOST_BACKUP_BYTES": MOST_BACKUP_BYTES,
    "working": working,
    # The wording that the command line uses too.
    "checks": checks,
    "contests": contests,
    "effects": effects,
    "entries": entries,
    "imports": imports,
    "links": links,
    "party": party,
    "planning": planning,
    "projects": projects,
    "purses": purses,
    "requests": requests,
    "rulesets": rulesets,
    "sheets": sheets,
    "terms": terms,
}


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def refusal(error: RollwrightError, seat: TableSeat) -> Markup:
    """The page's script moves it beside its field."""
    line = Markup('<p class="error" role="alert" data-field="{}">{}</p>')
    return line.format(error.field or "", worded(error, seat))


def render_answering(
    template: str, seat: TableSeat, answer: Callable[[], dict[str, object]], **values: object
) -> str:
    """A page with a form and its answer. A refusal keeps the form, so that it can be mended."""
    try:
        found = answer()
    except ForbiddenError:
        raise
    except RollwrightError as error:
        found = {"error": refusal(error, seat)}
    return render(template, page=template, seat=seat, **values | found)
