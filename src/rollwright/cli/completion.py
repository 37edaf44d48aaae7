"""Shell completion that knows the character's own skills."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from rollwright.cli.who import open_campaign, resolve
from rollwright.errors import RollwrightError
from rollwright.rules.checks.plan import RULES_WITHOUT_A_SHEET
from rollwright.rules.rulesets.loading import built_in_names, load_ruleset
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import PARTY, Named, key, slug

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


def files(ctx: click.Context, param: click.Parameter, typed: str) -> list["CompletionItem"]:
    return click.Path().shell_complete(ctx, param, typed)


def characters(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    with ctx, suppress(RollwrightError):
        sheets = [member.sheet for member in open_campaign(ctx).party.members()]
        return _starting(typed, sheets) + ([PARTY] if PARTY.startswith(typed) else [])
    return []


def people(
    ctx: click.Context, param: click.Parameter, typed: str
) -> list[str] | list["CompletionItem"]:
    return characters(ctx, param, typed) or files(ctx, param, typed)


def projects(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    with ctx, suppress(RollwrightError):
        return _starting(typed, open_campaign(ctx).projects.all())
    return []


def skills(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    sheet = _sheet(ctx)
    if ctx.params.get("skill") and ctx.command.name == "contest":
        return ["vs"] if "vs".startswith(typed) else []
    earlier, comma, last = typed.rpartition(",")
    return [earlier + comma + name for name in _starting(last, sheet.skills if sheet else ())]


def abilities(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return _starting(typed, _rules(ctx).abilities)


def difficulties(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return _starting(typed, _rules(ctx).difficulties)


def rulesets(
    ctx: click.Context, param: click.Parameter, typed: str
) -> list[str] | list["CompletionItem"]:
    return [name for name in built_in_names() if name.startswith(typed)] or files(ctx, param, typed)


def _starting(typed: str, items: Iterable[Named]) -> list[str]:
    """Only names that need no quoting: a shell would read the others as commands."""
    names = (slug(item.name) for item in items if key(item.name).startswith(key(typed)))
    return [name for name in names if name.replace("-", "").isalnum()]


def _sheet(ctx: click.Context) -> Sheet | None:
    # An option still waiting for its value leaves the arguments unparsed, in `ctx.args`.
    who = ctx.params.get("who") or next(iter(ctx.args), None)
    with ctx, suppress(RollwrightError):
        found = resolve(who) if who else None
        if not isinstance(found, str):
            return found if isinstance(found, Sheet) else None
        party = open_campaign(ctx).party
        members = party.members() if key(found) == PARTY else [party.member(found)]
        return members[0].sheet if members else None
    return None


def _rules(ctx: click.Context) -> Ruleset:
    sheet = _sheet(ctx)
    return sheet.rules if sheet else load_ruleset(RULES_WITHOUT_A_SHEET)
