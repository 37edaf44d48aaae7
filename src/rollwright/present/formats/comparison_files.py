"""A comparison as a file: a table for a spreadsheet, Markdown, or a page to publish."""

import csv
from typing import Literal, TextIO, TypeAlias, get_args

from rollwright.arguments import wrong_type
from rollwright.present.formats.markdown import as_markdown
from rollwright.present.views import report_of, to_json
from rollwright.rules.studies.comparison import Comparison
from rollwright.values.escaping import inert

ComparisonForm: TypeAlias = Literal["csv", "markdown", "html"]

_NOT_IN_A_TABLE = ("chance_exact", "degrees")  # Excel reads 3/5 as a date


def write_comparison(comparison: Comparison, file: TextIO, form: ComparisonForm = "csv") -> None:
    """Write a `comparison` to an open `file`.

    form: "csv" has the columns of its JSON, and "markdown" its tables. "html" is one page with
        charts and controls, which needs no server.
    """
    if form not in get_args(ComparisonForm):
        raise wrong_type("form", form, '"csv", "markdown" or "html"')
    if form == "csv":
        _write_csv(comparison, file)
    elif form == "markdown":
        file.write(as_markdown(report_of(comparison)))
    else:
        from rollwright.present.formats.study_page import study_page  # it imports Jinja

        file.write(study_page(comparison))


def _write_csv(comparison: Comparison, file: TextIO) -> None:
    """Each outcome that the rules name has a column of its own."""
    rows = to_json(comparison)["rows"]
    for row, own in zip(rows, comparison.rows, strict=True):
        row["rulings"] = "; ".join(row["rulings"])
        row |= {f"degree.{each.name}": float(each.chance) for each in own.named_degrees}
    columns = [*dict.fromkeys(name for row in rows for name in row if name not in _NOT_IN_A_TABLE)]
    table = csv.writer(file, lineterminator="\n")
    table.writerow(columns)
    table.writerows([inert(row.get(name)) for name in columns] for row in rows)
