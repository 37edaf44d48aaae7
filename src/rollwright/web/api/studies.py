"""Odds, comparisons, forecasts and prices. These change nothing."""

from litestar import post
from litestar.params import JSONBody

from rollwright.present.report import Json
from rollwright.present.views import to_json
from rollwright.web import jobs
from rollwright.web.routing import Seated, reading, table_of


@reading("/rules")
def rules(request: Seated) -> Json:
    """The campaign's rules, as `rules show`."""
    return to_json(request.user.rules)


@post("/odds", status_code=200)
async def odds(request: Seated, data: JSONBody[jobs.Odds]) -> Json:
    """As `odds`."""
    return await _worked_out(request, data)


@post("/compare", status_code=200)
async def compare(request: Seated, data: JSONBody[jobs.Compare]) -> Json:
    """As `compare`, among the built-in rulesets and the campaign's own."""
    return await _worked_out(request, data)


@post("/forecast", status_code=200)
async def forecast(request: Seated, data: JSONBody[jobs.Forecast]) -> Json:
    """As `forecast`."""
    return await _worked_out(request, data)


@post("/price", status_code=200)
async def price(request: Seated, data: JSONBody[jobs.Price]) -> Json:
    """As `price`."""
    return await _worked_out(request, data)


async def _worked_out(request: Seated, study: jobs.Study) -> Json:
    request.user.must_have_joined()
    return await table_of(request).worker.run(jobs.study_json, request.user, study)


ROUTES = [rules, odds, compare, forecast, price]
