"""The rules, and what a change to them would do."""

import json

from rollwright.actions.rules import PreviewRules
from rollwright.hosting.seat import TableSeat
from rollwright.present.views import report_of
from rollwright.present.wording.rulesets import sections
from rollwright.present.wording.settings import settings_of
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render


def show(seat: TableSeat, _: PageQuery) -> str:
    rules = seat.rules
    settings = settings_of(rules)
    values = {f"changes.settings.{each.key}": json.dumps(each.value) for each in settings}
    return render(
        "rules", seat=seat, rules=rules, sections=sections(rules), settings=settings, values=values
    )


def review(seat: TableSeat, asked: PreviewRules) -> str:
    preview = seat.perform(asked)
    return render("review", report=report_of(preview), seen=preview.seen)
