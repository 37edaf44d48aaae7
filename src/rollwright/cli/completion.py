"""Shell completion that knows the character's own skills."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from rollwright.cli.who import perform, resolve, usual_rules
from rollwright.errors import RollwrightError
from rollwright.values.names import PARTY, slug

if TYPE_CHECKING:
    from rollwright.actions.suggestions import Topic

Completer: TypeAlias = Callable[[click.Context, click.Parameter, str], list[Any]]


def files(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    return click.Path().shell_complete(ctx, param, typed)


def people(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    return _names("character")(ctx, param, typed) or files(ctx, param, typed)


def rulesets(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from rollwright.rules.rulesets.loading import built_in_names  # a plain roll needs no rules

    return [name for name in built_in_names() if name.startswith(typed)] or files(ctx, param, typed)


def skills(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    if ctx.params.get("skill") and ctx.command.name == "contest":
        return ["vs"] if "vs".startswith(typed) else []
    earlier, comma, last = typed.rpartition(",")
    return [earlier + comma + name for name in _names("skill")(ctx, param, last)]


def _names(topic: "Topic") -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        """Only names that need no quoting: a shell would read the others as commands."""
        with ctx, suppress(RollwrightError):
            names = map(slug, _suggested(ctx, topic, typed))
            return [name for name in names if name.replace("-", "").isalnum()]
        return []

    return complete


def _suggested(ctx: click.Context, topic: "Topic", typed: str) -> Iterable[str]:
    from rollwright.actions.suggestions import Suggest, names_in, starting

    if topic in ("character", "project"):
        return perform(Suggest(topic, typed))
    # An option still waiting for its value leaves the arguments unparsed, in `ctx.args`.
    who, found = ctx.params.get("who") or next(iter(ctx.args), None), None
    with suppress(RollwrightError):
        found = resolve(who if isinstance(who, str) and who else PARTY)
        if isinstance(found, str):
            return perform(Suggest(topic, typed, found))
    if not isinstance(found, str | int | None):
        return starting(typed, names_in(topic, found.rules, [found]))
    return starting(typed, names_in(topic, usual_rules(), []))


BY_PLACEHOLDER: dict[str, Completer] = {
    "A": _names("ability"),
    "DC": _names("dc"),
    "EFFECT": _names("effect"),
    "FILE": files,
    "PROJECT": _names("project"),
    "RULES": rulesets,
    "SKILL": skills,
    "TEMPLATE": _names("template"),
    "WHO": _names("character"),
}
