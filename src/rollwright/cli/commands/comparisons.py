"""`compare`."""

from contextlib import ExitStack
from typing import Any

import click

from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import json_option, plot_options
from rollwright.cli.output import show, standard_output
from rollwright.files.writing import new_text_file
from rollwright.present.charts.image_file import plot
from rollwright.present.formats.comparison_csv import write_comparison
from rollwright.rules.comparison import USUAL_MODIFIER, compare
from rollwright.values.numbers import levels_in, spelled_out


@click.command(
    "compare",
    cls=Command,
    examples=[
        "compare proficiency-dice d20-plus --level 5 --modifier 3 --dc 20",
        "compare srd-5e skill-points --level 1-20 --dc 15 --plot growth.png --csv growth.csv",
    ],
)
@click.argument(
    "rulesets", metavar="RULES...", nargs=-1, required=True, shell_complete=completion.rulesets
)
@click.option("--level", metavar="L", multiple=True, help="Such as 5, 1,5,9 or 1-20. [default: 5]")
@click.option("--dc", metavar="DC", multiple=True, help="Likewise. [default: 10,15,20]")
@click.option(
    "--modifier",
    type=int,
    default=USUAL_MODIFIER,
    metavar="M",
    help="Of every ability. [default: +3]",
)
@click.option(
    "--match", metavar="RULES:TIER", help="Match DCs to this. [default: the first's best]"
)
@click.option(
    "--feature",
    "features",
    metavar="NAME",
    multiple=True,
    help="Give every character a feature. Repeatable.",
)
@click.option("--csv", metavar="FILE", help="Also write a table; - to print only that.")
@plot_options
@json_option
def compare_command(
    rulesets: tuple[str, ...],
    level: tuple[str, ...],
    dc: tuple[str, ...],
    csv: str | None,
    chart: str | None,
    overwrite: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Compare rulesets by tier or points, level and DC."""
    if csv == "-" and as_json:
        raise click.UsageError("Only one thing can be printed: give a file name, or drop --json.")
    if overwrite and csv and csv != "-" and not csv.lower().endswith(".csv"):
        raise click.UsageError("--overwrite replaces only a table whose name ends in .csv.")
    if level:
        options["level"] = levels_in(",".join(level))
    if dc:
        options["dc"] = [*spelled_out(",".join(dc))]
    comparison = compare(*rulesets, **options)
    with ExitStack() as files:  # the table is kept only if the chart is too
        if csv and csv != "-":
            table = files.enter_context(new_text_file(csv, "utf-8-sig", overwrite=overwrite))
            write_comparison(comparison, table)
        if chart:
            plot(comparison, chart, overwrite=overwrite)
    if csv == "-":
        write_comparison(comparison, standard_output())
    else:
        show(comparison, as_json)
