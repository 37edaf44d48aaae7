"""Odds, comparisons, forecasts and prices. Each is all in its address, so that it can be shared."""

from collections.abc import Callable

from msgspec.structs import replace

from rollwright.actions.planning import PlanJob
from rollwright.actions.studies import CompareRules, ForecastProject, PriceProject, comparable
from rollwright.errors import LimitError, RollwrightError
from rollwright.hosting.seat import TableSeat
from rollwright.present.charts.comparisons import comparison_chart
from rollwright.present.charts.contents import forecast_chart, odds_chart
from rollwright.present.wording.comparisons import comparison_report
from rollwright.present.wording.forecasts import figures_of, price_report
from rollwright.present.wording.odds import odds_summary
from rollwright.present.wording.planning import advice_report
from rollwright.rules.studies.ranks import USUAL_LEVEL, cap_of, ranks_of, variables_at
from rollwright.values.numbers import numbers_in
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render, render_answering
from rollwright.web.pages.rolling import rollable

_USUAL_ROLLS = ("1d20+5", "2d20kh1+5")


def distribution(seat: TableSeat, query: PageQuery) -> str:
    """The chart under an entry of the log."""
    table = seat.odds(query.text("roll") or "", query.text("dc"))
    # These dice were a check, so the rules judge them, with any automatic success.
    if table.target and not seat.rules.scale.is_named:
        table = replace(table, dc=seat.rules.target(table.target.dc))
    return render("distribution", panel=odds_chart(table).panels[0], query=query)


def odds(seat: TableSeat, query: PageQuery) -> str:
    rolls = query.texts("roll") or [*_USUAL_ROLLS]
    dc = query.text("dc") if query.values else "15"

    def results() -> dict[str, object]:
        try:
            table = seat.odds(rolls, dc)
        except RollwrightError as error:
            place = rolls.index(error.expression) if error.expression in rolls else 0
            raise error.about("dc" if error.field == "dc" else f"roll#{place}") from None
        return {"chart": odds_chart(table), "figures": [odds_summary(table)]}

    return render_answering("odds", seat, results, values={"roll": rolls, "dc": dc or ""})


def compare(seat: TableSeat, query: PageQuery) -> str:
    own = [*dict.fromkeys([seat.rules.name, *(each.name for each in comparable(seat.rules))])]
    usual = own[:1] if seat.rules.scale.is_named or seat.rules.extends else own[:2]
    query = replace(query, values=query.values | {"rules": query.texts("rules") or usual})

    def results() -> dict[str, object]:
        comparison = seat.perform(query.action(CompareRules))
        asked = {name: texts for name in query.values if (texts := query.texts(name))}
        found = {"figures": comparison_report(comparison), "asked": asked}
        try:
            return found | {"chart": comparison_chart(comparison)}
        except LimitError as error:  # too many panels still make a table
            return found | {"no_chart": error.cause}

    # The chosen ones stay in their order, since the first is the usual reference.
    known = [each for each in dict.fromkeys([*query.texts("rules"), *own]) if each in own]
    return render_answering(
        "compare",
        seat,
        results,
        values=query.values,
        known=known,
        features=[
            *dict.fromkeys(e.name for rules in comparable(seat.rules) for e in rules.features)
        ],
        references=_references(seat, query),
    )


def _references(seat: TableSeat, query: PageQuery) -> list[str]:
    """Every tier that there is at the lowest level asked for, in rules that have that level."""
    try:
        level = min(numbers_in(query.text("level") or str(USUAL_LEVEL), "level"))
        games = [each for each in comparable(seat.rules) if level <= each.highest_level]
        return [
            f"{game.name}:{rank.name}"
            for game in games
            for rank in ranks_of(game, cap_of(game, variables_at(game, level, game.study.modifier)))
        ]
    except RollwrightError:
        return [*query.texts("match"), *query.texts("against")]


def forecast(seat: TableSeat, query: PageQuery) -> str:
    def results() -> dict[str, object]:
        result = seat.perform(query.action(ForecastProject))
        return {"chart": forecast_chart(result), "figures": figures_of(result)}

    return _project_study("forecast", seat, query, results)


def price(seat: TableSeat, query: PageQuery) -> str:
    def results() -> dict[str, object]:
        return {"figures": price_report(seat.perform(query.action(PriceProject)))}

    return _project_study("price", seat, query, results)


def plan(seat: TableSeat, query: PageQuery) -> str:
    def results() -> dict[str, object]:
        return {"figures": advice_report(seat.perform(query.action(PlanJob)))}

    return _project_study("plan", seat, query, results)


def _project_study(
    page: str, seat: TableSeat, query: PageQuery, results: Callable[[], dict[str, object]]
) -> str:
    members = seat.party.members() if seat.is_gm else [seat.party.member()]
    return render_answering(
        page,
        seat,
        results if query.values else dict,
        values=query.values,
        members=members,
        skills=rollable(members),
    )
