"""`sheet import` and `sheet template`."""

import click

from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import campaign_options
from rollwright.cli.output import announce, print_json_object, print_report
from rollwright.cli.progress import progress
from rollwright.cli.who import has_campaign, usual_rules
from rollwright.files.contents import table_format
from rollwright.rules.importing.fifth_edition import USUAL_RULES
from rollwright.rules.rulesets.loading import AnyRules

_rules_option = click.option(
    "--rules",
    metavar="RULES",
    help=f"The ruleset. [default: the campaign's, or else {USUAL_RULES}]",
    shell_complete=completion.rulesets,
)


def _or_usual(rules: str | None) -> AnyRules:
    return rules or (usual_rules() if has_campaign() else USUAL_RULES)


@click.command(
    "import", Command, examples=["sheet import party.csv --rules skill-points --to ours"]
)
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, shell_complete=completion.files
)
@_rules_option
@click.option("--to", "folder", metavar="FOLDER", default=".", help="Where to write the sheets.")
@click.option("--replace", is_flag=True, help="Update the sheets that are already there.")
@click.option(
    "--skip-refused", is_flag=True, help="If some files or rows are refused, import the rest."
)
@click.option("--dry-run", is_flag=True, help="Show the result; write nothing.")
@campaign_options
def import_command(
    files: tuple[str, ...], rules: str | None, folder: str, as_json: bool, **switches: bool
) -> None:
    """Make sheets from Foundry or D&D Beyond exports, or from rosters (CSV, TSV or xlsx)."""
    # Here, so that the other sheet commands do not wait for them.
    from rollwright.present.wording.imports import imports_report
    from rollwright.rules.importing.sheet_files import import_sheets

    imports = import_sheets(
        *files, rules=_or_usual(rules), folder=folder, progress=progress.reach, **switches
    )
    if as_json:
        from rollwright.present.json.imports import imported_json

        characters = map(imported_json, imports.characters)
        print_json_object({"characters": characters, "refused": imports.refused})
    else:
        print_report(imports_report(imports))


@click.command("template", Command, examples=["sheet template roster.xlsx --rules skill-points"])
@click.argument("file", default="roster.csv", shell_complete=completion.files)
@_rules_option
@campaign_options
def template_command(file: str, rules: str | None, as_json: bool) -> None:
    """Write an empty roster to fill in, as .csv, .tsv or .xlsx."""
    from rollwright.rules.importing.roster_writing import empty_roster  # an import never needs it

    empty_roster(_or_usual(rules), table_format(file)).save(file)
    announce(f"Wrote {file}. Fill in a row for each character.", {"file": file}, as_json)
