"""`roll` and `odds`."""

import re

import click

from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import (
    campaign_options,
    dc_option,
    dice_options,
    plot_options,
    read_faces,
)
from rollwright.cli.output import show
from rollwright.cli.who import perform, usual_rules
from rollwright.dice.dialects import COMMAND
from rollwright.dice.parser import MINUS_SIGNS
from rollwright.dice.rolling import roll, roll_many

_OPERATORS = (*MINUS_SIGNS, "+", "*", "×", "/")
# No roll starts with a closing bracket, or with a word other than a die or a function.
_FOLLOWER = r"[)\]}]|(?!d[0-9%f(]|[a-z]+\s*\()[a-z]"


@click.command(
    "roll",
    cls=Command,
    examples=["roll 1d20+5", "roll 4d6kh3 --times 6", "roll '2d6[fire] + 3' --faces 4,5"],
)
@click.argument("words", metavar="EXPR", nargs=-1, required=True)
@click.option("--times", type=int, metavar="N", help="Roll it N times.")
@click.option(
    "--who",
    metavar="WHO",
    help="Log it in the campaign, as this character's.",
    shell_complete=completion.BY_PLACEHOLDER["WHO"],
)
@click.option("--secret", is_flag=True, help="Log it in the campaign, for the GM's eyes only.")
@dice_options
@campaign_options
def roll_command(
    words: tuple[str, ...],
    times: int | None,
    who: str | None,
    secret: bool,
    faces: tuple[str, ...] | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Roll dice and show the working.

    \b
    2d20kh1  keep the highest (also kl, dh, dl)   8d6min2    floor on each die (also max)
    2d6ro1   reroll 1s once (rr: again and again) 5d10cs>=7  count the dice that match
    3d6!     explode (!!: onto the same die)      d%, 4dF    percentile and Fudge dice
    """
    expression = " ".join(word.strip() for word in words)
    if who or secret:
        if times is not None:
            raise click.UsageError("The log takes one roll at a time. Leave out --times.")
        from rollwright.actions.checks import RollDice  # loads the campaign

        show(perform(RollDice(expression, who, secret, seed, read_faces(faces))), as_json)
    elif times is None:
        show(roll(expression, seed=seed, faces=read_faces(faces)), as_json)
    else:
        show(roll_many(expression, times, seed=seed, faces=read_faces(faces)), as_json)


@click.command(
    "odds", cls=Command, examples=["odds 4d6kh3", "odds 1d20+3 2d10+3 --dc 15 --plot odds.svg"]
)
@click.argument("words", metavar="EXPR...", nargs=-1, required=True)
@dc_option
@plot_options
@campaign_options
def odds_command(
    words: tuple[str, ...], dc: str | None, chart: str | None, overwrite: bool, as_json: bool
) -> None:
    """Show the exact odds of dice, or compare several."""
    from rollwright.present.charts.image_file import plot  # these would slow every `roll`
    from rollwright.rules.odds_table import OddsTable

    number = None if dc is None else usual_rules().dc(dc)
    table = OddsTable.of(_rejoined(words), number)
    if chart:
        plot(table, chart, overwrite=overwrite)
    show(table, as_json)


def _rejoined(words: tuple[str, ...]) -> list[str]:
    """Mend an unquoted `1d20 + 5` or `/r 1d20 adv`, which the shell split at its spaces."""
    expressions: list[str] = []
    for word in map(str.strip, words):
        if expressions and _continues(expressions[-1], word):
            expressions[-1] += f" {word}"
        else:
            expressions.append(word)
    return expressions


def _continues(before: str, word: str) -> bool:
    if before.endswith((*_OPERATORS, *",([{")) or re.fullmatch(COMMAND, before):
        return True
    if re.match(COMMAND, word):
        return False
    return word.startswith(_OPERATORS) or bool(re.match(_FOLLOWER, word, re.IGNORECASE))
