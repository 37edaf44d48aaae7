"""`check` and `contest`."""

from typing import Any, get_args

import click
from msgspec.structs import asdict, replace

from rollwright.actions.fields import HideDc, Needed
from rollwright.arguments import argument_for
from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import (
    campaign_options,
    dc_option,
    dice_options,
    integer,
    note_option,
    odds_option,
    option_for,
    options_of,
    read_faces,
    secret_option,
    stacked,
)
from rollwright.cli.output import remark, show
from rollwright.cli.who import has_campaign, names_a_tier, perform, resolve, usual_rules
from rollwright.rules.checks.attempt import Attempt, Trial
from rollwright.rules.checks.check import check, check_odds
from rollwright.rules.checks.contest import contest, contest_odds
from rollwright.rules.rulesets.shape import Winner
from rollwright.values.names import VERSUS
from rollwright.values.numbers import whole_number

_who_and_skill = stacked(
    click.argument("who", shell_complete=completion.people),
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
        "check party perception --dc 13 --secret",
        "check Brann,Wren stealth --dc 12 --needed 2 --note 'Past the gate'",
        "check Guard perception --times 3 --dc 12",
    ],
)
@_who_and_skill
@dc_option
@options_of(Trial)
@odds_option
@secret_option
@option_for("hide_dc", argument_for(HideDc, False))
@option_for("needed", argument_for(Needed, None))
@note_option
@dice_options
@campaign_options
def check_command(dc: str | None, only_odds: bool, as_json: bool, **given: Any) -> None:
    """Make a check: the dice, the working, the verdict, the odds.

    WHO is a sheet file, a character or an NPC in the campaign, several with commas between,
    "party", or a bare bonus such as +2. SKILL is a skill, tool, ability, save, weapon or spell, or
    the start of its name. List several skills with commas, and the best is rolled.
    """
    dice, attempt, needed = _dice(given, only_odds), Attempt(**_attempt(given)), given["needed"]
    for_the_log = given["secret"] or given["hide_dc"] or given["note"]
    if bare := isinstance(attempt.who, int):
        attempt = replace(attempt, rules=attempt.rules or usual_rules())
    if not (isinstance(attempt.who, str) or (bare and for_the_log)):
        show(_unlogged(attempt, dc, needed, None if only_odds else dice), as_json)
        _own_up(only_odds, for_the_log)
        return
    from rollwright.actions.checks import FindAnyOdds, MakeAnyCheck  # these load the campaign

    request = asdict(attempt) | {name: given[name] for name in ("secret", "hide_dc", "needed")}
    if only_odds:
        show(perform(FindAnyOdds(**request, dc=dc)), as_json)
    else:
        show(perform(MakeAnyCheck(**request, dc=dc, note=given["note"], **dice)), as_json)


def _unlogged(
    attempt: Attempt, dc: str | None, needed: int | None, dice: dict[str, Any] | None
) -> object:
    """With no `dice`, it gives the odds."""
    if attempt.times != 1 or needed is not None:
        from rollwright.rules.checks.group import check_many, group_odds

        return (
            check_many(attempt, dc=dc, needed=needed, **dice)
            if dice
            else group_odds([attempt], dc, False, needed)
        )
    fields = {name: value for name, value in asdict(attempt).items() if name != "times"}
    return check(**fields, dc=dc, **dice) if dice else check_odds(**fields, dc=dc)


def _own_up(only_odds: bool, for_the_log: object) -> None:
    if not only_odds and (for_the_log or has_campaign()):
        remark("This roll is not logged. Only those by a campaign's own characters are.")


class _ContestCommand(Command):
    """Parses the words on each side of `vs` by themselves, so each side has its own options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        segments: list[list[str]] = [[]]
        for arg in args:
            if arg.lower() in VERSUS:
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
        "contest d20-plus:adept vs d20-plus:average --level 5 --modifier 3 --odds",
    ],
)
@_who_and_skill
@options_of(Trial)
@click.option(
    "--ties",
    type=click.Choice(get_args(Winner)),
    help="Who takes a tie, if not as the rules say.",
)
@click.option(
    "--level",
    type=integer,
    metavar="L",
    help="The level of a side given as RULES:TIER. [default: 5]",
)
@click.option(
    "--modifier",
    type=integer,
    metavar="M",
    help="The modifier of every ability, for a side given as RULES:TIER. [default: +3]",
)
@odds_option
@secret_option
@note_option
@dice_options
@campaign_options
def contest_command(sides: list[dict[str, Any]]) -> None:
    """Set one check against another, or against many.

    The options from --advantage to --times belong to the side that they follow. The others can go
    anywhere. An opponent with a sheet and no SKILL uses the first side's. WHO can also be
    RULES:TIER, for anyone of that tier. A --level or --modifier that is given once is for both.
    """
    shared = {
        name: next((side[name] for side in sides if side[name] is not None), None)
        for name in ("ties", "seed", "note")
    }
    shared["faces"] = tuple(text for side in sides for text in side["faces"] or ())
    only_odds, as_json, secret = (
        any(side[name] for side in sides) for name in ("only_odds", "as_json", "secret")
    )
    dice = _dice(shared, only_odds)
    attempts = [_side(side, sides) for side in sides]
    bare = all(isinstance(attempt.who, int) for attempt in attempts)
    if bare:
        rules = next((each.rules for each in attempts if each.rules), None) or usual_rules()
        attempts = [replace(each, rules=each.rules or rules) for each in attempts]
    (first, *others), ties = attempts, shared["ties"]
    if not (
        (bare and (secret or shared["note"])) or any(isinstance(each.who, str) for each in attempts)
    ):
        show(
            contest_odds(*attempts, ties=ties)
            if only_odds
            else contest(*attempts, ties=ties, **dice),
            as_json,
        )
        _own_up(only_odds, secret or shared["note"])
        return
    from rollwright.actions.contests import FindContestOdds, HoldContest

    if only_odds:
        show(perform(FindContestOdds(first, others, ties, secret)), as_json)
    else:
        show(
            perform(HoldContest(first, others, ties, secret, **dice, note=shared["note"])), as_json
        )


def _side(own: dict[str, Any], sides: list[dict[str, Any]]) -> Attempt:
    told = {
        name: next((each[name] for each in (own, *sides) if each[name] is not None), None)
        for name in ("level", "modifier")
    }
    if not names_a_tier(own["who"]):
        if {*told.values()} != {None} and not any(names_a_tier(each["who"]) for each in sides):
            raise click.UsageError("--level and --modifier are for a side such as d20-plus:adept.")
        return Attempt(**_attempt(own))
    from rollwright.rules.studies.ranks import rules_and_tier, typical

    if own["skill"]:
        raise click.UsageError(f"{own['who']} is as good at any skill. Leave the skill out.")
    rules, tier = rules_and_tier(own["who"])
    anyone = typical(rules, tier, **told)
    given = {name: own[name] for name in Attempt.__struct_fields__ if name in own}
    return replace(Attempt(**given), who=anyone.who, skill=anyone.skill)


def _attempt(given: dict[str, Any]) -> dict[str, Any]:
    """The fields of an `Attempt`, from one side's words and options."""
    if given["skill"] and (stray := whole_number(given["skill"][-1])) is not None:
        raise click.UsageError(f"What is {stray} for? Write --dc {stray} or --plus {stray}.")
    return {name: given[name] for name in Attempt.__struct_fields__ if name in given} | {
        "who": resolve(given["who"]),
        "skill": " ".join(given["skill"]),
    }


def _dice(given: dict[str, Any], only_odds: bool) -> dict[str, Any]:
    if only_odds and given["faces"]:
        raise click.UsageError("--odds rolls nothing, so --faces has no use. Give one of them.")
    return {"seed": given["seed"], "faces": read_faces(given["faces"])}
