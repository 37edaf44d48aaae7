"""A comparison as a table for a spreadsheet."""

import csv
from typing import TextIO

from rollwright.present.views import to_json
from rollwright.rules.comparison import Comparison
from rollwright.values.escaping import inert


def write_comparison(comparison: Comparison, file: TextIO) -> None:
    """Write a `comparison` to an open `file` as CSV, with the columns of its JSON."""
    rows = to_json(comparison)["rows"]
    columns = [name for name in rows[0] if name != "chance_exact"]  # Excel reads 3/5 as a date
    table = csv.writer(file, lineterminator="\n")
    table.writerow(columns)
    for row in rows:
        row["rulings"] = "; ".join(row["rulings"])
        table.writerow(inert(row[name]) for name in columns)
