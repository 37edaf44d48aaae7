"""`serve` and `demo`: the one place where the command line meets the web table and the bot."""

import os
import re
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

from rollwright.cli.browser import offer_browser
from rollwright.cli.framework import Command
from rollwright.cli.options import campaign_option, json_option, stacked
from rollwright.cli.output import print_json, print_report
from rollwright.cli.progress import progress
from rollwright.cli.who import campaign_path
from rollwright.errors import NotAllowedError, listed, missing_extra
from rollwright.files.writing import make_private
from rollwright.present.report import BLANK, Report, faint, note
from rollwright.present.wording.links import links_report

if TYPE_CHECKING:
    from rollwright.web.server import Companion
    from rollwright.web.table import LiveTable

DEFAULT_PORT = 8020
TOKEN = "DISCORD_TOKEN"

_listening_options = stacked(
    click.option(
        "--port",
        type=click.IntRange(0, 65_535),
        default=DEFAULT_PORT,
        metavar="N",
        help=f"0 takes a free one. [default: {DEFAULT_PORT}]",
    ),
    click.option("--lan", is_flag=True, help="Let other devices on your network connect."),
    click.option("--url", metavar="URL", help="The address to put in links, as behind a proxy."),
    json_option,
)


@click.command(
    "serve", cls=Command, examples=["serve --lan", "serve --discord", "serve --port 0 --json"]
)
@_listening_options
@click.option(
    "--discord", is_flag=True, help=f"Also run the Discord bot, whose token is in ${TOKEN}."
)
@campaign_option
def serve_command(as_json: bool, discord: bool, **listening: Any) -> None:
    """Open the campaign as a web table, for everyone's browsers.

    If there is no campaign yet, the GM's first page starts or restores one.
    """
    from rollwright.web.server import serve  # slow to import, and --help loads this module

    bot = _bot(as_json) if discord else None
    serve(Path(campaign_path()), partial(_announce, as_json), bot, **listening)


@click.command("demo", cls=Command, examples=["demo"])
@_listening_options
def demo_command(as_json: bool, **listening: Any) -> None:
    """Open a web table on a sample campaign, which is thrown away afterwards."""
    from rollwright.web.demo import sample_campaign
    from rollwright.web.server import serve

    with TemporaryDirectory(prefix="rollwright-") as folder:
        serve(sample_campaign(Path(folder)), partial(_announce, as_json), **listening)


def _bot(as_json: bool) -> "Companion":
    # It is taken out, so that neither the worker nor the browser inherits it.
    token = os.environ.pop(TOKEN, "").strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise NotAllowedError(
            f"{TOKEN} {'holds more than a token' if token else 'is not set'}. Copy the token from "
            "your application's Bot page at https://discord.com/developers/applications, and put "
            f"only that in {TOKEN}."
        )
    try:
        from rollwright.bot.connection import Bot
    except ModuleNotFoundError as error:
        raise missing_extra("The bot needs discord.py", "discord", error) from None
    return lambda table: Bot(table, token, partial(click.echo, err=as_json)).run()


def _announce(as_json: bool, table: "LiveTable") -> None:
    progress.hide()
    make_private(sys.stdout)  # it may be a file, as under nohup
    links, site = table.links(), table.site
    if as_json:
        from rollwright.present.json.table import links_json

        print_json(links_json(links, site.url))
        return
    print_report([*_if_unstarted(table.store.path), *links_report(links, site.url)])
    if not site.is_shared:
        print_report(
            [(faint("Only this computer can connect, until the GM lets phones in there."),)]
        )
    offer_browser(lambda: f"{site.url}/#pass={table.new_pass()}")


def _if_unstarted(path: Path) -> Report:
    if path.exists():
        return []
    report: Report = [
        (f"There is no campaign at {path} yet. The GM's link starts or restores one.",)
    ]
    if others := sorted(each.name for each in path.parent.glob("*.rollwright")):
        report.append(note(f"To serve {listed(others[:5], 'or')}, name it with --campaign."))
    return [*report, BLANK]
