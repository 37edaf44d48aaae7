"""Odds, comparisons and forecasts. Each is all in its address, so that it can be shared."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from rollwright.actions.studies import CompareRules, comparable
from rollwright.errors import ForbiddenError, LimitError, RollwrightError
from rollwright.present.charts.contents import comparison_chart, forecast_chart, odds_chart
from rollwright.present.wording.comparisons import comparison_report
from rollwright.present.wording.forecasts import summary
from rollwright.present.wording.odds import odds_summary
from rollwright.web.controls import worded
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render
from rollwright.web.seat import TableSeat

_USUAL_ROLLS = ("1d20+5", "2d20kh1+5")


def distribution(seat: TableSeat, query: PageQuery) -> str:
    """The chart under an entry of the log."""
    table = seat.odds(query.text("roll") or "", query.text("dc"))
    # These dice were a check, so the rules judge them, with any automatic success.
    table = replace(table, dc=table.target and seat.rules.target(table.target.dc))
    return render("distribution", panel=odds_chart(table).panels[0], query=query)


def odds(seat: TableSeat, query: PageQuery) -> str:
    rolls = query.texts("roll") or [*_USUAL_ROLLS]
    dc = query.text("dc") if query.values else "15"

    def results() -> dict[str, Any]:
        table = seat.odds(rolls, dc)
        return {"chart": odds_chart(table), "figures": [odds_summary(table)]}

    return _study("odds", seat, results, rolls=rolls, dc=dc)


def compare(seat: TableSeat, query: PageQuery) -> str:
    known = [each.name for each in comparable(seat.rules)]
    chosen = query.texts("rules") or [*dict.fromkeys([seat.rules.name, *known])][:2]
    study = CompareRules(chosen)
    study = replace(
        study, level=query.text("level") or study.level, dc=query.text("dc") or study.dc
    )

    def results() -> dict[str, Any]:
        modifier = query.number("modifier")
        asked = study if modifier is None else replace(study, modifier=modifier)
        comparison, chart = seat.perform(asked), None
        with suppress(LimitError):  # too many panels still make a table
            chart = comparison_chart(comparison)
        return {"chart": chart, "figures": comparison_report(comparison)}

    return _study("compare", seat, results, known=known, study=study, query=query)


def forecast(seat: TableSeat, query: PageQuery) -> str:
    if not query.values:
        usual = {"total": "100", "modifier": "6", "cost": "200gp", "budget": "1000gp"}
        query = PageQuery({name: [text] for name, text in usual.items()}, query.table_url)

    def results() -> dict[str, Any]:
        amounts: dict[str, Any] = {
            name: query.text(name) for name in ("cost", "time", "every", "budget", "deadline")
        }
        total, modifier = query.number("total") or 0, query.number("modifier")
        result = seat.forecast(total=total, modifier=modifier, **amounts)
        return {"chart": forecast_chart(result), "figures": summary(result, "the budget")}

    return _study("forecast", seat, results, query=query)


def _study(
    page: str, seat: TableSeat, results: Callable[[], dict[str, Any]], **form: object
) -> str:
    """A refusal is shown under the form, so that what was typed can be mended."""
    try:
        found = results()
    except ForbiddenError:
        raise
    except RollwrightError as error:
        found = {"error": worded(error, seat)}
    return render(page, page=page, seat=seat, **found, **form)
