"""`sheet ...`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rollwright.cli import completion
from rollwright.cli.commands.imports import import_command, template_command
from rollwright.cli.commands.sheet_options import (
    counted_names,
    numbered,
    revision,
    revision_options,
    skill_option,
)
from rollwright.cli.framework import CommandGroup
from rollwright.cli.options import campaign_options, json_option, options_of, pairs
from rollwright.cli.output import announce, print_json, remark, show
from rollwright.cli.who import has_campaign, names_a_file, open_store, perform, resolve
from rollwright.errors import CampaignError
from rollwright.files.writing import file_name, refuse_unless_free
from rollwright.present.report import BLANK
from rollwright.present.views import to_json
from rollwright.present.wording.sheets import sheet_report, validity_report
from rollwright.rules.editing.changes import Change, Grant, LevelDown, LevelUp, Revise, Spend
from rollwright.rules.editing.questions import Option, Question
from rollwright.rules.rulesets.loading import list_rulesets
from rollwright.rules.schemas import sheet_schema
from rollwright.rules.sheets.loading import load_sheet
from rollwright.rules.sheets.sheet import Sheet
from rollwright.values.names import PARTY, key, listed_names

if TYPE_CHECKING:
    from rollwright.rules.editing.builder import Builder

_MOST_GRANTED = 100
_who = click.argument("who", shell_complete=completion.people)


@click.group("sheet", cls=CommandGroup)
def sheet_group() -> None:
    """Make, import, show, validate or change a character."""


@sheet_group.command(
    "new",
    examples=[
        "sheet new --rules d20-plus --name Ash --level 3 --score dex=3 --tier stealth=adept",
        "sheet new --rules skill-points --name Tam --class bard --pick insight --spend lute=2",
    ],
)
@click.argument("file", required=False, shell_complete=completion.files)
@click.option("--rules", metavar="RULES", help="The ruleset.", shell_complete=completion.rulesets)
@click.option("--name", metavar="TEXT", help="The character's name.")
@click.option("--level", type=int, metavar="L", help="The level. [default: 1]")
@click.option("--class", "classes", metavar="C[=N]", multiple=True, help="A class. Repeatable.")
@revision_options
@skill_option("--spend", "Spend a free point, or N of them.", metavar="SKILL[=N]")
@click.option("--ask", is_flag=True, help="Ask about the rest, even with --name and --rules.")
@json_option
def new_command(
    file: str | None, rules: str | None, name: str | None, ask: bool, as_json: bool, **given: Any
) -> None:
    """Build a legal character, by questions or by options.

    With just "sheet new" it asks, offering only legal choices. With --name and --rules it asks
    nothing. FILE is by default named for the character.
    """
    asking = ask or not (name and rules)
    if asking and (as_json or not sys.stdin.isatty() or not sys.stdout.isatty()):
        raise click.UsageError("Questions need a terminal and no --json. Give --name and --rules.")
    if file:
        refuse_unless_free(file)
    if asking:
        from rollwright.cli import prompts  # slow to import

        games = tuple(Option(each.name, each.title) for each in list_rulesets())
        rules = rules or prompts.ask(Question(key="rules", prompt="Rules", options=games), str)
        name = name or prompts.ask(
            Question(key="name", prompt="Name"), lambda text: _start(text, rules, file)
        )
    changes = revision(given)
    builder = _start(name, rules, file).apply(Revise(own_class=changes.own_class))
    builder = builder.with_levels(
        given["level"], numbered(given["classes"] or [*changes.own_class])
    )
    spends = [Spend(*pair) for pair in counted_names(given["spend"])]
    builder = builder.apply(changes, *spends)
    if asking:
        builder = prompts.finish(builder)
    data = to_json(builder.sheet)  # tries the rules' formulas before anything is written
    path = builder.save(file)
    said = [*([BLANK] if asking else []), *sheet_report(builder.sheet), (f"Wrote {path}.",)]
    announce(said, data | {"file": str(path)}, as_json)


def _start(name: str | None, rules: str | None, file: str | None) -> "Builder":
    from rollwright.rules.editing.builder import Builder  # loads tomlkit, which is slow

    builder = Builder.start(name or "", rules or "")
    refuse_unless_free(Path(file or file_name(builder.sheet.name)))
    return builder


sheet_group.add_command(import_command)
sheet_group.add_command(template_command)


@sheet_group.command("show", examples=["sheet show wren.toml"])
@_who
@campaign_options
def show_command(who: str, as_json: bool) -> None:
    """Show a character's skills, and the source of each point."""
    if isinstance(found := resolve(who), Sheet):
        show(found, as_json)
        return
    from rollwright.actions.party import ShowMember  # loads the campaign

    show(perform(ShowMember(who)), as_json)


@sheet_group.command("validate", examples=["sheet validate wren.toml"])
@click.argument("file", shell_complete=completion.files)
@json_option
def validate_command(file: str, as_json: bool) -> None:
    """Check a sheet file, and list every problem."""
    sheet = load_sheet(file)
    data = to_json(sheet)  # tries the rules' formulas on every skill
    announce(validity_report(sheet), {"valid": True, **data}, as_json)


@sheet_group.command(
    "level-up",
    examples=["sheet level-up party", "sheet level-up Brann --class rogue --expertise athletics"],
)
@_who
@options_of(LevelUp)
@campaign_options
def level_up_command(who: str, as_json: bool, **choices: Any) -> None:
    """Gain a level."""
    _edit(who, LevelUp(**choices), as_json)


@sheet_group.command("level-down", examples=["sheet level-down pat.toml"])
@_who
@options_of(LevelDown)
@campaign_options
def level_down_command(who: str, as_json: bool, **choices: Any) -> None:
    """Take back a level. First take back any point or pick that it brought."""
    _edit(who, LevelDown(**choices), as_json)


@sheet_group.command("spend", examples=["sheet spend Brann perception --points 2"])
@_who
@click.argument("skill", nargs=-1, required=True, shell_complete=completion.skills)
@options_of(Spend, without=["skill"])
@campaign_options
def spend_command(who: str, skill: tuple[str, ...], points: int, as_json: bool) -> None:
    """Spend a free point on a skill or tool."""
    _edit(who, Spend(" ".join(skill), points), as_json)


@sheet_group.command(
    "grant",
    examples=[
        "sheet grant Wren --source Tutor --point stealth",
        "sheet grant pat.toml --source Elf --tier lore=adept",
        "sheet grant Wren --source 'Sharp eyes' --passive 5 --skill perception",
    ],
)
@_who
@click.option("--source", required=True, metavar="TEXT", help="The feature or person it came from.")
@skill_option("--point", "Grant a point, or N of them.", metavar="SKILL[=N]")
@skill_option("--expertise", "Grant Expertise.")
@skill_option("--tier", "Grant a tier.", metavar="SKILL=TIER")
@options_of(Grant)
@campaign_options
def grant_command(who: str, source: str, as_json: bool, **given: Any) -> None:
    """Record what a feature or the GM gave. With an effect's options, it is a permanent effect."""
    counts = counted_names(given.pop("point"))
    if not all(0 < count <= _MOST_GRANTED for _, count in counts):
        raise click.BadParameter(f"Grant 1 to {_MOST_GRANTED} points.", param_hint="--point")
    points = [name for name, count in counts for _ in range(count)]
    tiers, expertise = pairs(listed_names(given.pop("tier"))), listed_names(given.pop("expertise"))
    _edit(who, Grant(source, points, expertise, tiers, **given), as_json)


@sheet_group.command(
    "set",
    examples=[
        "sheet set Brann --score str=18 --tool masons-tools",
        "sheet set pat.toml --tier finesse=competent",
    ],
)
@_who
@revision_options
@click.option(
    "--from-creation", is_flag=True, help="Treat the abilities as set at character creation."
)
@click.option(
    "--class", "set_classes", metavar="C=N", multiple=True, help="Set the classes. Repeatable."
)
@skill_option("--drop-feature", "Take back a feature.", metavar="NAME")
@skill_option("--unpick", "Take back a class pick.")
@skill_option("--drop-expertise", "Take back an Expertise pick.")
@skill_option("--revoke", "Take back the grants from a source.", metavar="SOURCE")
@skill_option("--forget", "Remove a weapon or spell.", metavar="NAME")
@skill_option("--lose-tool", "Lose a tool.", metavar="TOOL")
@campaign_options
def set_command(who: str, as_json: bool, **given: Any) -> None:
    """Change abilities, origins, features, picks, tiers, weapons, spells or tools."""
    if not any(value or value == "" for value in given.values()):
        raise click.UsageError("Nothing would change. Give an option, such as --score str=16.")
    _edit(who, revision(given), as_json)


@sheet_group.command("schema", examples=["sheet schema"])
@json_option
def schema_command(as_json: bool) -> None:
    """Print the JSON Schema of sheet files, for editors."""
    print_json(sheet_schema(), indent=2)


def _edit(who: str, change: Change, as_json: bool) -> None:
    if names_a_file(who):
        from rollwright.rules.editing.sheet_files import edit_sheet  # loads tomlkit

        show(changed := edit_sheet(who, change), as_json)
        if has_campaign() and _is_in_the_party(changed.after.name):
            remark(
                f"The campaign has its own copy of {changed.after.name}, which is as it was. "
                'To update it, use "party add --replace".'
            )
        return
    from rollwright.actions.sheets import EditSheets  # loads the campaign

    resolve(who)  # explains a name that is neither a file nor in a campaign
    results = perform(EditSheets(who, [change]))
    show(results if key(who) == PARTY else results[0], as_json)


def _is_in_the_party(name: str) -> bool:
    with suppress(CampaignError), open_store().reading() as state:  # the edit itself has worked
        return state.characters.get(key(name)) is not None
    return False
