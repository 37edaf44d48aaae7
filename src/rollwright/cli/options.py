"""Options that several commands take."""

from collections.abc import Callable
from typing import Any, TypeAlias

import click

from rollwright.cli import completion
from rollwright.cli.who import CAMPAIGN_KEY, DEFAULT_CAMPAIGN
from rollwright.values.numbers import typed_faces

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]


def stacked(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def read_faces(texts: tuple[str, ...]) -> list[int] | None:
    """The faces in every `--faces`, or None if there was none."""
    return typed_faces(",".join(texts)) if texts else None


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")

dc_option = click.option(
    "--dc",
    metavar="DC",
    help="The difficulty: a number, or a name such as difficult.",
    shell_complete=completion.difficulties,
)

hide_dc_option = click.option(
    "--hide-dc", is_flag=True, help="In a campaign, keep the DC from the players."
)

odds_option = click.option("--odds", "only_odds", is_flag=True, help="Show the odds; do not roll.")

dice_options = stacked(
    click.option("--faces", metavar="N,N", multiple=True, help="Dice rolled by hand, in order."),
    click.option("--seed", type=int, metavar="N", help="Make the roll repeatable."),
)

extra_options = stacked(
    click.option("--advantage", is_flag=True, help="Roll two check dice; keep the higher."),
    click.option("--disadvantage", is_flag=True, help="Roll two check dice; keep the lower."),
    click.option("--bonus", metavar="DIE", multiple=True, help="Add a Bonus Die. Repeatable."),
    click.option("--malus", metavar="DIE", multiple=True, help="Subtract a Malus Die. Repeatable."),
    click.option("--plus", metavar="EXPR", multiple=True, help="Add anything else. Repeatable."),
)

circumstance_options = stacked(
    extra_options,
    click.option("--force", is_flag=True, help="As the GM, overrule a missing requirement."),
)

ability_option = click.option(
    "--ability",
    metavar="A",
    help="Use this ability in place of the usual one.",
    shell_complete=completion.abilities,
)

attempt_options = stacked(
    ability_option,
    circumstance_options,
    click.option(
        "--rules",
        metavar="RULES",
        help="The ruleset for a bare bonus.",
        shell_complete=completion.rulesets,
    ),
)

timing_options = stacked(
    click.option("--time", metavar="SPAN", help="How long one check takes. [default: 1d]"),
    click.option("--every", metavar="SPAN", help="How often a check may be made, such as weekly."),
)


def _remember_campaign(ctx: click.Context, param: click.Parameter, path: str | None) -> None:
    if path is not None:
        ctx.meta[CAMPAIGN_KEY] = path


campaign_option = click.option(
    "--campaign",
    metavar="FILE",
    expose_value=False,
    callback=_remember_campaign,
    help=f"The campaign file. [default: $ROLLWRIGHT_CAMPAIGN or {DEFAULT_CAMPAIGN}]",
    shell_complete=completion.files,
)

campaign_options = stacked(campaign_option, json_option)

plot_options = stacked(
    click.option("--plot", "chart", metavar="FILE", help="Also write a chart, as .png or .svg."),
    click.option("--overwrite", is_flag=True, help="Replace the files if they exist."),
)
