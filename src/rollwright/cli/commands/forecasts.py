"""`forecast` and `price`."""

from typing import Any

import click

from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import (
    campaign_option,
    integer,
    json_option,
    options_of,
    plot_options,
    stacked,
    timing_options,
)
from rollwright.cli.output import show
from rollwright.cli.who import perform, resolve, usual_rules
from rollwright.present.charts.image_file import plot
from rollwright.rules.checks.attempt import Circumstances
from rollwright.rules.projects.forecast import forecast
from rollwright.rules.projects.pricing import price

_worker = stacked(
    click.argument("who", required=False, shell_complete=completion.people),
    click.argument("skill", metavar="[SKILL]", nargs=-1, shell_complete=completion.skills),
    click.option(
        "--modifier", type=int, metavar="M", help="A bare bonus, if no WHO. [default: +6 for a d20]"
    ),
)


@click.command(
    "forecast",
    cls=Command,
    examples=[
        "forecast --total 100 --modifier 6 --cost 200gp --time 1d --budget 1000gp",
        "forecast pat.toml balance --total 150 --time 4h --every weekly --deadline 2months",
        "forecast brann.toml --template plate-armor",
    ],
)
@_worker
@click.option("--total", type=integer, metavar="T", help="The progress to reach.")
@click.option(
    "--template",
    metavar="TEMPLATE",
    help="Take the check and the terms from a template in the ruleset.",
    shell_complete=completion.BY_PLACEHOLDER["TEMPLATE"],
)
@click.option("--progress", type=integer, default=0, metavar="P", help="The progress already made.")
@click.option("--cost", metavar="MONEY", help="The cost of one check.")
@timing_options
@click.option("--budget", metavar="MONEY", help="Show the chance of staying within this budget.")
@click.option("--deadline", metavar="SPAN", help="Show the chance of finishing by then.")
@options_of(Circumstances)
@plot_options
@campaign_option
@json_option
def forecast_command(chart: str | None, overwrite: bool, as_json: bool, **given: Any) -> None:
    """Forecast the checks, cost and time of a project."""
    result = forecast(**_with_worker(given))
    if chart:
        plot(result, chart, overwrite=overwrite)
    show(result, as_json)


@click.command(
    "price",
    cls=Command,
    examples=["price --total 100 --item-price 2000gp", "price --duration 3w --budget 500gp"],
)
@_worker
@click.option("--total", type=integer, metavar="T", help="The progress to reach.")
@click.option(
    "--duration", metavar="SPAN", help="Find the total that makes a project last this long."
)
@click.option("--budget", metavar="MONEY", help="What the whole project should cost.")
@click.option("--item-price", metavar="MONEY", help="The item's price; the budget is half of it.")
@timing_options
@options_of(Circumstances)
@campaign_option
@json_option
def price_command(as_json: bool, **given: Any) -> None:
    """Find a fair cost for one check, or the total for a duration."""
    show(price(**_with_worker(given)), as_json)


def _with_worker(given: dict[str, Any]) -> dict[str, Any]:
    who = resolve(given["who"]) if given["who"] else None
    given = given | {"who": who, "skill": " ".join(given["skill"])}
    if who is None or isinstance(who, int):
        return given | {"rules": given["rules"] or usual_rules()}
    if not isinstance(who, str):
        return given
    from rollwright.actions.party import ShowMember  # loads the campaign

    member = perform(ShowMember(who))
    return given | {"who": member.sheet, "effects": member.effects}
