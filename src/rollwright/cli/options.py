"""Options that several commands take, most of them made from the fields that they fill."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, get_args, get_origin

import click
from msgspec import NODEFAULT, Struct

from rollwright.actions.fields import Dc, Faces, Note, Secret, SeedField
from rollwright.arguments import Argument, argument_for, arguments_of
from rollwright.cli import completion
from rollwright.cli.controls import flag_for
from rollwright.cli.who import CAMPAIGN_KEY, DEFAULT_CAMPAIGN
from rollwright.errors import NotAllowedError, quoted
from rollwright.values.names import key
from rollwright.values.numbers import typed_faces, whole_number

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]


_OPPOSITES = {"consecutive": "--breaks"}


def integer(text: str | int) -> int:
    """The type of an option that takes a whole number as people write it, such as 1,000."""
    if (number := whole_number(str(text))) is None:
        raise click.BadParameter(f"{text!r} is not a valid integer.")
    return number


def stacked(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def option_for(name: str, argument: Argument) -> Decorator:
    """The option for a field. When it is not given, its value is the field's default."""
    about, kinds, default = argument.about, argument.kinds, argument.default
    if bool in kinds:
        flag = flag_for(name)
        if default is None:  # it can be set either way, or left as it is
            flag += "/" + _OPPOSITES.get(name, flag_for(f"no_{name}"))
        return click.option(flag, name, is_flag=True, default=default, help=about.text)
    if any(get_origin(kind) is Mapping for kind in kinds):
        return click.option(
            flag_for(name),
            name,
            multiple=True,
            callback=lambda ctx, param, value: pairs(value, needs_value=False),
            metavar=about.placeholder,
            help=f"{about.text} Repeatable.",
        )
    repeats = any(get_origin(kind) in (Sequence, Iterable) for kind in kinds)
    words = [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]
    return click.option(
        flag_for(name),
        name,
        type=click.Choice(words) if words else str if str in kinds or repeats else integer,
        multiple=repeats,
        required=default is NODEFAULT,
        callback=lambda ctx, param, value: default if value in (None, ()) else value,
        metavar=about.placeholder,
        help=about.text + " Repeatable." * (repeats and about.repeatable),
        shell_complete=completion.BY_PLACEHOLDER.get(about.placeholder),
    )


def options_of(struct: type[Struct], without: Container[str] = ()) -> Decorator:
    """An option for each field that is a yes or no, or that has a placeholder."""
    return stacked(
        *(
            option_for(name, each)
            for name, each in arguments_of(struct).items()
            if name not in without and (each.about.placeholder or bool in each.kinds)
        )
    )


def read_faces(texts: Sequence[str] | None) -> list[int] | None:
    """The faces in every `--faces`, or None if there was none."""
    return typed_faces(",".join(texts)) if texts else None


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
odds_option = click.option("--odds", "only_odds", is_flag=True, help="Show the odds; do not roll.")
dc_option = option_for("dc", argument_for(Dc, None))
secret_option = option_for("secret", argument_for(Secret, False))
dice_options = stacked(
    option_for("faces", argument_for(Faces, None)),
    option_for("seed", argument_for(SeedField, None)),
)
note_option = option_for("note", argument_for(Note, None))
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


def pairs(texts: Iterable[str], *, needs_value: bool = True) -> dict[str, str]:
    found: dict[str, str] = {}
    for text in texts:
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or (needs_value and not value):
            raise NotAllowedError(
                f"{quoted(text)} is incomplete. Write NAME=VALUE, as in lore=adept."
            )
        if key(name) in map(key, found):
            raise NotAllowedError(f"{quoted(name)} is given twice. Give it once.")
        found[name] = value
    return found
