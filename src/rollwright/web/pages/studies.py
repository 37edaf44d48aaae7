"""Odds, comparisons and forecasts. Each is all in its address, so that it can be shared."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rollwright.campaign.seats import Seat
from rollwright.errors import LimitError, RollwrightError
from rollwright.present.charts.contents import comparison_chart, forecast_chart, odds_chart
from rollwright.present.wording.comparisons import comparison_report
from rollwright.present.wording.forecasts import summary
from rollwright.present.wording.odds import odds_summary
from rollwright.web import jobs
from rollwright.web.pages.query import Query
from rollwright.web.pages.rendering import render

_USUAL_ROLLS = ("1d20+5", "2d20kh1+5")


def distribution(seat: Seat, query: Query) -> str:
    """The chart under an entry of the log."""
    seat.must_have_joined()
    table = jobs.Odds(expression=query.text("roll") or "", dc=query.text("dc")).result(seat)
    return render("distribution", panel=odds_chart(table).panels[0], query=query)


def odds(seat: Seat, query: Query) -> str:
    rolls = query.texts("roll") or [*_USUAL_ROLLS]
    dc = query.text("dc") if query.values else "15"

    def results() -> dict[str, Any]:
        table = jobs.Odds(expression=rolls, dc=dc).result(seat)
        return {"chart": odds_chart(table), "figures": [odds_summary(table)]}

    return _study("odds", seat, results, rolls=rolls, dc=dc)


def compare(seat: Seat, query: Query) -> str:
    known = [each.name for each in jobs.rulesets_for(seat)]
    chosen = query.texts("rules") or [*dict.fromkeys([seat.rules.name, *known])][:2]
    study = jobs.Compare(rules=chosen)
    study.level, study.dc = query.text("level") or study.level, query.text("dc") or study.dc

    def results() -> dict[str, Any]:
        modifier = query.number("modifier")
        study.modifier = study.modifier if modifier is None else modifier
        comparison, chart = study.result(seat), None
        with suppress(LimitError):  # too many panels still make a table
            chart = comparison_chart(comparison)
        return {"chart": chart, "figures": comparison_report(comparison)}

    return _study("compare", seat, results, known=known, study=study, query=query)


def forecast(seat: Seat, query: Query) -> str:
    if not query.values:
        usual = {"total": "100", "modifier": "6", "cost": "200gp", "budget": "1000gp"}
        query = Query({name: [text] for name, text in usual.items()}, query.table_url)

    def results() -> dict[str, Any]:
        amounts: dict[str, Any] = {
            name: query.text(name) for name in ("cost", "time", "every", "budget", "deadline")
        }
        total, modifier = query.number("total") or 0, query.number("modifier")
        result = jobs.Forecast(total=total, modifier=modifier, **amounts).result(seat)
        return {"chart": forecast_chart(result), "figures": summary(result, "the budget")}

    return _study("forecast", seat, results, query=query)


def _study(page: str, seat: Seat, results: Callable[[], dict[str, Any]], **form: object) -> str:
    """A refusal is shown under the form, so that what was typed can be mended."""
    seat.must_have_joined()
    try:
        found = results()
    except RollwrightError as error:
        found = {"error": str(error)}
    return render(page, page=page, seat=seat, **found, **form)
