"""The `rollwright` command."""

from importlib import import_module

import click

from rollwright.cli.options import campaign_option

COMMANDS = {
    "check": "checks.check_command",
    "contest": "checks.contest_command",
    "amend": "log.amend_command",
    "roll": "dice.roll_command",
    "odds": "dice.odds_command",
    "forecast": "forecasts.forecast_command",
    "price": "forecasts.price_command",
    "compare": "comparisons.compare_command",
    "sheet": "sheets.sheet_group",
    "rules": "rulesets.rules_group",
    "campaign": "campaigns.campaign_group",
    "party": "party.party_group",
    "npc": "npcs.npc_group",
    "purse": "party.purse_command",
    "effect": "party.effect_group",
    "rest": "party.rest_command",
    "project": "projects.project_group",
    "downtime": "projects.downtime_command",
    "calendar": "planning.calendar_command",
    "plan": "planning.plan_command",
    "request": "requests.request_group",
    "settle": "log.settle_command",
    "log": "log.log_command",
    "undo": "log.undo_command",
    "redo": "log.redo_command",
    "permissions": "links.permissions_command",
    "revoke": "links.revoke_command",
    "completion": "shells.completion_command",
}
"""Each command's module and name. It is imported only when used."""


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # An unknown name loads them all, so that Click can suggest one.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            module, _, attribute = COMMANDS[name].rpartition(".")
            self.commands[name] = getattr(
                import_module(f".{module}", "rollwright.cli.commands"), attribute
            )
        return self.commands.get(cmd_name)


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Try: rollwright check +5 --dc 15. Each command's --help has more examples.",
)
@campaign_option
@click.version_option(package_name="rollwright")
def app() -> None:
    """Skill checks for tabletop role-playing games, with the working and the exact odds."""
