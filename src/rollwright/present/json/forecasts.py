"""A project's terms, its forecast and its price."""

from itertools import pairwise

from msgspec import Struct

from rollwright.present.json.shapes import Amount, shaped
from rollwright.present.views import json_of
from rollwright.rules.projects.forecast import Forecast, Spread
from rollwright.rules.projects.pricing import Price, RuleOfThumb
from rollwright.rules.projects.terms import Terms
from rollwright.values.money import in_gold
from rollwright.values.names import slug
from rollwright.values.spans import in_days


class TermsJson(Struct):
    check: str
    ability: str | None
    total: int
    cost_gp: Amount
    time_days: Amount
    every_days: Amount
    needs: list[str]
    crew: int
    consecutive: bool
    deadline_days: Amount | None


class FinishJson(Struct):
    checks: int
    cost_gp: Amount
    days: Amount
    chance: float
    done_by: float


class ForecastJson(Struct):
    expression: str
    total: int
    progress: int
    checks: Spread
    cost_gp: Spread
    days: Spread
    within_budget: float | None
    within_deadline: float | None
    ahead: list[str]
    remarks: list[str]
    outcomes: list[FinishJson]


class BestCrafterJson(Struct):
    planned_checks: int
    forecast: ForecastJson


class PriceJson(Struct):
    total: int
    budget_gp: Amount | None
    rule_of_thumb: RuleOfThumb
    fair_cost_gp: float | None
    forecast: ForecastJson
    best_crafter: BestCrafterJson


def terms_json(terms: Terms) -> TermsJson:
    return shaped(
        TermsJson,
        terms,
        check=",".join(map(slug, terms.choices)),
        ability=terms.ability and slug(terms.ability),
        cost_gp=in_gold(terms.cost),
        time_days=in_days(terms.time),
        every_days=in_days(terms.every),
        deadline_days=terms.deadline and in_days(terms.deadline),
    )


@json_of.add
def forecast_json(forecast: Forecast) -> ForecastJson:
    terms, expression = forecast.terms, forecast.next_check.expression
    outcomes = [
        FinishJson(n, in_gold(n * terms.cost), in_days(forecast.time_for(n)), before - after, done)
        for n, (before, after) in enumerate(pairwise((1.0, *forecast.unfinished)))
        if (done := forecast.done_by(n)) > 0
    ]
    return shaped(
        ForecastJson, forecast, expression=expression, total=terms.total, outcomes=outcomes
    )


@json_of.add
def price_json(price: Price) -> PriceJson:
    own, budget = forecast_json(price.forecast), price.forecast.budget
    best = BestCrafterJson(price.best_planned, forecast_json(price.best_forecast))
    return shaped(
        PriceJson, price, budget_gp=budget and in_gold(budget), forecast=own, best_crafter=best
    )
