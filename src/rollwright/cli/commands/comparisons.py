"""`compare`."""

from contextlib import ExitStack
from os.path import abspath
from typing import Any

import click

from rollwright.cli import completion
from rollwright.cli.framework import Command
from rollwright.cli.options import json_option, options_of, plot_options
from rollwright.cli.output import show, standard_output
from rollwright.files.writing import new_text_file
from rollwright.present.charts.image_file import plot
from rollwright.present.formats.comparison_files import ComparisonForm, write_comparison
from rollwright.rules.modifiers import Modifiers
from rollwright.rules.studies.comparison import compare, ranges_in

_ENDINGS: dict[ComparisonForm, tuple[str, ...]] = {
    "csv": (".csv",),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm"),
}


@click.command(
    "compare",
    cls=Command,
    examples=[
        "compare proficiency-dice d20-plus --level 5 --modifier 3 --dc 20",
        "compare srd-5e skill-points --level 1-20 --dc 15 --plot growth.png --csv growth.csv",
        "compare d20-plus --chance 65 --modifier 0-5 --tier competent --tier adept",
        "compare d20-plus --against average --level 1-20 --advantage",
        "compare house-rules.toml --html study.html",
    ],
)
@click.argument(
    "rulesets", metavar="RULES...", nargs=-1, required=True, shell_complete=completion.rulesets
)
@click.option(
    "--level", metavar="L", multiple=True, help="The levels, such as 5, 1,5,9 or 1-20. [default: 5]"
)
@click.option(
    "--dc",
    metavar="DC",
    multiple=True,
    help="The DCs: a number, list or range. [default: 10,15,20 for a d20]",
)
@click.option(
    "--modifier",
    metavar="RANGE",
    multiple=True,
    help="The modifier of every ability: a number, list or range. [default: +3]",
)
@click.option("--chance", metavar="PERCENT", help="Find the hardest DC that leaves this chance.")
@click.option(
    "--against", metavar="RULES:TIER", help="Give the chance of winning a contest against this."
)
@click.option("--tier", metavar="T", multiple=True, help="Show only this tier. Repeatable.")
@click.option(
    "--match",
    metavar="RULES:TIER",
    help="Match DCs to this tier. [default: the first ruleset's best]",
)
@click.option(
    "--feature",
    "features",
    metavar="NAME",
    multiple=True,
    help="Give every character a feature. Repeatable.",
)
@options_of(Modifiers)
@click.option(
    "--csv", metavar="FILE", help="Also write a CSV table. Give - to print only the table."
)
@click.option(
    "--markdown",
    metavar="FILE",
    help="Also write a Markdown table. Give - to print only the table.",
)
@click.option(
    "--html",
    metavar="FILE",
    help="Also write a web page with charts and controls. Give - to print only the page.",
)
@plot_options
@json_option
def compare_command(
    rulesets: tuple[str, ...], chart: str | None, overwrite: bool, as_json: bool, **options: Any
) -> None:
    """Compare rulesets by tier or points, level and DC."""
    paths = {form: path for form in _ENDINGS if (path := options.pop(form))}
    printed = [form for form, path in paths.items() if path == "-"]
    if len(printed) + as_json > 1:
        raise click.UsageError("Only one thing can be printed: give a file name, or drop --json.")
    paths = {form: path for form, path in paths.items() if path != "-"}
    if len({*map(abspath, paths.values())}) < len(paths):
        raise click.UsageError("Two output files have the same name. Give each a different name.")
    for form, path in paths.items():
        if overwrite and not path.lower().endswith(_ENDINGS[form]):
            ending = _ENDINGS[form][0]
            raise click.UsageError(f"--overwrite replaces only a file whose name ends in {ending}.")
    typed = (",".join(options[name]) or None for name in ("level", "modifier", "dc"))
    comparison = compare(*rulesets, **options | ranges_in(*typed))
    with ExitStack() as files:  # each file is kept only if all are
        for form, path in paths.items():
            encoding = "utf-8-sig" if form == "csv" else "utf-8"
            file = files.enter_context(new_text_file(path, encoding, overwrite=overwrite))
            write_comparison(comparison, file, form)
        if chart:
            plot(comparison, chart, overwrite=overwrite)
    if printed:
        write_comparison(comparison, standard_output(), printed[0])
    else:
        show(comparison, as_json)
