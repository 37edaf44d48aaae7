"""`serve` and `demo`: the one place where the command line meets the web table."""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from rollwright.campaign.links import LinkList
from rollwright.cli.framework import Command
from rollwright.cli.options import campaign_option, json_option, stacked
from rollwright.cli.output import print_json, print_report
from rollwright.cli.progress import progress
from rollwright.cli.who import campaign_path
from rollwright.files.writing import make_private
from rollwright.present.report import faint
from rollwright.present.wording.links import links_report

DEFAULT_PORT = 8020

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


@click.command("serve", cls=Command, examples=["serve --lan", "serve --port 0 --json"])
@_listening_options
@campaign_option
def serve_command(as_json: bool, **listening: Any) -> None:
    """Open the campaign as a web table, for everyone's browsers."""
    from rollwright.web.server import serve  # slow to import, and --help loads this module

    serve(Path(campaign_path()), _announcer(as_json, listening), **listening)


@click.command("demo", cls=Command, examples=["demo"])
@_listening_options
def demo_command(as_json: bool, **listening: Any) -> None:
    """Open a web table on a sample campaign, which is thrown away afterwards."""
    from rollwright.web.demo import sample_campaign
    from rollwright.web.server import serve

    with TemporaryDirectory(prefix="rollwright-") as folder:
        serve(sample_campaign(Path(folder)), _announcer(as_json, listening), **listening)


def _announcer(as_json: bool, listening: dict[str, Any]) -> Callable[[LinkList, str], None]:
    def announce(links: LinkList, url: str) -> None:
        progress.hide()
        make_private(sys.stdout)  # it may be a file, as under nohup
        if as_json:
            from rollwright.present.json.table import links_json

            print_json(links_json(links, url))
            return
        print_report(links_report(links, url))
        if not (listening["lan"] or listening["url"]):
            print_report([(faint("Only this computer can connect. For phones, add --lan."),)])

    return announce
