"""`rules ...`."""

import click

from rollwright.actions.rules import AdoptRules, ChangeRules, PreviewRules, ShowRules
from rollwright.cli import completion
from rollwright.cli.framework import CommandGroup
from rollwright.cli.options import campaign_options, json_option, options_of
from rollwright.cli.output import announce, print_json, show
from rollwright.cli.who import perform, usual_rules
from rollwright.present.json.rulesets import skill_json
from rollwright.present.views import to_json
from rollwright.present.wording.log import adoption_text
from rollwright.present.wording.rulesets import tasks_report, validity_report
from rollwright.rules.rulesets.loading import list_rulesets, load_ruleset
from rollwright.rules.rulesets.starter import new_ruleset
from rollwright.rules.schemas import ruleset_schema

_rules = click.argument("rules", shell_complete=completion.rulesets)


@click.group("rules", cls=CommandGroup)
def rules_group() -> None:
    """Read rulesets, and write house rules."""


@rules_group.command("list", examples=["rules list"])
@json_option
def list_command(as_json: bool) -> None:
    """List the built-in rulesets."""
    show(list_rulesets(), as_json)


@rules_group.command("show", examples=["rules show d20-plus", "rules show house-rules.toml"])
@click.argument("rules", required=False, shell_complete=completion.rulesets)
@campaign_options
def show_command(rules: str | None, as_json: bool) -> None:
    """Show a ruleset, with our rulings marked.

    RULES is the name of a built-in ruleset, or a ruleset file. Left out, it is the campaign's.
    """
    show(load_ruleset(rules) if rules else perform(ShowRules()), as_json)


@rules_group.command("tasks", examples=["rules tasks skill-points stealth"])
@_rules
@click.argument("skill", nargs=-1)
@json_option
def tasks_command(rules: str, skill: tuple[str, ...], as_json: bool) -> None:
    """Show sample tasks with their DCs."""
    skills = load_ruleset(rules).trainable
    chosen = [skills.find(" ".join(skill))] if skill else [*skills]
    tasks = {each.slug: skill_json(each).tasks for each in chosen}
    announce(tasks_report(chosen), {"tasks": tasks}, as_json)


@rules_group.command("new", examples=["rules new our-table.toml --extends d20-plus"])
@click.argument("file", shell_complete=completion.files)
@click.option(
    "--extends",
    metavar="RULES",
    help="The rules to start from. [default: the campaign's built-in ones, or skill-points]",
    shell_complete=completion.rulesets,
)
@campaign_options
def new_command(file: str, extends: str | None, as_json: bool) -> None:
    """Start a file of house rules."""
    if extends is None:
        usual = usual_rules()
        extends = usual.extends or usual.name
    rules = new_ruleset(file, extends)
    text = f'Wrote {file}. Edit it, then try it with "rules validate" and "compare".'
    announce(text, {"file": file, "name": rules.name, "extends": rules.extends}, as_json)


@rules_group.command("validate", examples=["rules validate house-rules.toml"])
@_rules
@json_option
def validate_command(rules: str, as_json: bool) -> None:
    """Check a ruleset file, and list every problem."""
    ruleset = load_ruleset(rules)
    announce(validity_report(ruleset), {"valid": True, **to_json(ruleset)}, as_json)


@rules_group.command("adopt", examples=["rules adopt house-rules.toml --dry-run"])
@_rules
@options_of(AdoptRules, without=["rules"])
@campaign_options
def adopt_command(rules: str, sheets: tuple[str, ...], dry_run: bool, as_json: bool) -> None:
    """Make the campaign play by changed rules.

    It is refused, with every reason, if a sheet, effect or project would become illegal.
    """
    adopted = perform(AdoptRules(rules, sheets, dry_run))
    if dry_run:
        text = f"Every sheet would be legal under {adoption_text(adopted)} Nothing was changed."
        keys = {"changed": [*adopted.changed], "dropped": [*adopted.dropped]}
        announce(text, {"rules": adopted.rules, **keys}, as_json)
    else:
        show(adopted, as_json)


@rules_group.command("set", examples=["rules set 'settings.ties = \"second\"' --dry-run"])
@click.argument("lines", metavar="LINE...", nargs=-1, required=True)
@click.option("--dry-run", is_flag=True, help="Only show what would change.")
@campaign_options
def set_command(lines: tuple[str, ...], dry_run: bool, as_json: bool) -> None:
    """Change the campaign's rules, and keep its other house rules.

    Each LINE is written as in a ruleset file.
    """
    changes = "\n".join(lines)
    show(perform(PreviewRules(changes)) if dry_run else perform(ChangeRules(changes)), as_json)


@rules_group.command("schema", examples=["rules schema"])
@json_option
def schema_command(as_json: bool) -> None:
    """Print the JSON Schema of ruleset files, for editors."""
    print_json(ruleset_schema(), indent=2)
