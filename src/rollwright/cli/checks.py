"""`check` and `contest`."""

from typing import Any, get_args

import click

from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import (
    attempt_options,
    dc_option,
    dice_options,
    json_option,
    odds_option,
    read_faces,
    stacked,
)
from rollwright.cli.output import show
from rollwright.rules.checks.check import check, check_odds
from rollwright.rules.checks.contest import contest, contest_odds
from rollwright.rules.checks.plan import Attempt
from rollwright.rules.numbers import whole_number
from rollwright.rules.rulesets.shape import Winner
from rollwright.rules.sheets.loading import load_sheet

_VERSUS = ("vs", "vs.", "versus")

_who_and_skill = stacked(
    click.argument("who", shell_complete=completion.files),
    click.argument("skill", metavar="[SKILL]", nargs=-1, shell_complete=completion.skills),
)


@click.command(
    "check",
    cls=Command,
    examples=[
        "check wren.toml stealth --dc 15",
        "check wren.toml athletics,acrobatics --dc difficult --advantage",
        "check wren.toml thieves-tools --ability dex --bonus d4 --odds",
        "check +2 --dc 12",
    ],
)
@_who_and_skill
@dc_option
@attempt_options
@odds_option
@dice_options
@json_option
def check_command(dc: str | None, only_odds: bool, as_json: bool, **given: Any) -> None:
    """Make a check: the dice, the working, the verdict, the odds.

    WHO is a sheet file, or a bare bonus such as +2. SKILL is a skill, tool, ability, weapon or
    spell, or the start of its name. Commas offer a choice, and the best is rolled.
    """
    dice = _dice(given, only_odds)
    if only_odds:
        show(check_odds(**_attempt(given), dc=dc), as_json)
    else:
        show(check(**_attempt(given), dc=dc, **dice), as_json)


class _ContestCommand(Command):
    """Parses the words on each side of `vs` by themselves, so each side has its own options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        segments: list[list[str]] = [[]]
        for arg in args:
            if arg.lower() in _VERSUS:
                segments.append([])
            else:
                segments[-1].append(arg)
        if ctx.resilient_parsing:
            return super().parse_args(ctx, segments[-1])
        sides = []
        for segment in segments:
            side = self.context_class(self, info_name=ctx.info_name, parent=ctx.parent)
            super().parse_args(side, segment)
            sides.append(side.params)
        if len(sides) < 2:
            raise click.UsageError('Put "vs" and an opponent after the first side.', ctx)
        ctx.params = {"sides": sides}
        return []

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["WHO SKILL vs WHO [SKILL] [vs ...] [OPTIONS]"]


@click.command(
    "contest",
    cls=_ContestCommand,
    examples=[
        "contest wren.toml stealth vs brann.toml perception",
        "contest wren.toml stealth --advantage vs +2 vs -1 --odds",
    ],
)
@_who_and_skill
@attempt_options
@click.option(
    "--ties",
    type=click.Choice(get_args(Winner)),
    help="Who takes a tie, if not as the rules say.",
)
@odds_option
@dice_options
@json_option
def contest_command(sides: list[dict[str, Any]]) -> None:
    """Set one check against another, or against many.

    The options from --ability to --rules belong to the side that they follow. The others can go
    anywhere. An opponent with a sheet and no SKILL uses the first side's.
    """
    shared = {
        name: next((side[name] for side in sides if side[name] is not None), None)
        for name in ("ties", "seed")
    }
    shared["faces"] = tuple(text for side in sides for text in side["faces"])
    only_odds, as_json = (any(side[name] for side in sides) for name in ("only_odds", "as_json"))
    dice = _dice(shared, only_odds)
    attempts = [Attempt(**_attempt(side)) for side in sides]
    if only_odds:
        show(contest_odds(*attempts, ties=shared["ties"]), as_json)
    else:
        show(contest(*attempts, ties=shared["ties"], **dice), as_json)


def _attempt(given: dict[str, Any]) -> dict[str, Any]:
    """The fields of an `Attempt`, from one side's words and options."""
    bonus = whole_number(given["who"])
    if given["skill"] and (stray := whole_number(given["skill"][-1])) is not None:
        raise click.UsageError(f"What is {stray} for? Write --dc {stray} or --plus {stray}.")
    return {name: given[name] for name in Attempt.__struct_fields__} | {
        "who": load_sheet(given["who"]) if bonus is None else bonus,
        "skill": " ".join(given["skill"]),
    }


def _dice(given: dict[str, Any], only_odds: bool) -> dict[str, Any]:
    if only_odds and given["faces"]:
        raise click.UsageError("--odds rolls nothing, so --faces has no use. Give one of them.")
    return {"seed": given["seed"], "faces": read_faces(given["faces"])}
