"""What every command shares: refusals, unquoted values, and examples in the help."""

import re
from collections.abc import Sequence
from typing import Any

import click

from rollwright.cli.controls import TERMINAL
from rollwright.cli.progress import progress
from rollwright.errors import RollwrightError
from rollwright.values.escaping import harmless

_STARTS_WITH_MINUS = re.compile(r"-[\s0-9(@]|-d[0-9%f(]|-m(in|ax)", re.IGNORECASE)

# Words that carry on an option's value, for those who type `--faces 11 4` with no quotes.
_COINS = r"[0-9]*([pgesc]p|platinum|gold|electrum|silver|copper),?"
_TIME = r"[0-9]*(min(ute)?s?|h(ou)?rs?|days?|weeks?|months?|years?),?|[0-9]+[hdw],?"
_CONTINUATIONS = {
    "--faces": r"-?[0-9]+(,-?[0-9]+)*,?",
    "--dc": "easy|difficult|impossible",
    **dict.fromkeys(("--cost", "--budget", "--item-price", "--add", "--spend", "--give"), _COINS),
    **dict.fromkeys(("--time", "--every", "--deadline", "--duration"), _TIME),
}


class Command(click.Command):
    def __init__(self, *args: Any, examples: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.examples = examples

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        mended: list[str] = []
        for arg in args:
            continuation = _CONTINUATIONS.get(mended[-2]) if len(mended) > 1 else None
            if continuation and re.fullmatch(continuation, arg, re.IGNORECASE):
                mended[-1] += f" {arg}"
            else:
                # A space in front stops Click from taking `-1` or `-d4` for an option.
                mended.append(f" {arg}" if _STARTS_WITH_MINUS.match(arg) else arg)
        return super().parse_args(ctx, mended)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress.shown():
                return super().invoke(ctx)
        except RollwrightError as error:
            lines = map(harmless, error.worded(TERMINAL).split("\n"))
            raise click.ClickException("\n".join(lines)) from None

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            for example in self.examples:
                formatter.write(f"  rollwright {example}\n")


class CommandGroup(click.Group):
    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order that they were added, so that the common ones come first."""
        return list(self.commands)
