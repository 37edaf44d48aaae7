"""The log as a recap to share, and as a table for a spreadsheet."""

import csv
from collections.abc import Iterable
from typing import TextIO

from rollwright.campaign.log.facts import Reversal, Rolled, subjects_of
from rollwright.campaign.log.reading import Entry
from rollwright.present.formats.markdown import literal
from rollwright.present.report import plain
from rollwright.present.wording.checks import check_line
from rollwright.present.wording.log import fact_lines, fact_text
from rollwright.rules.checks.check import Check
from rollwright.values.escaping import inert
from rollwright.values.money import in_gold

CSV_ENCODING = "utf-8-sig"
"""Excel reads a file as UTF-8 only if it starts with a byte-order mark."""

COLUMNS = (
    *("id", "at", "kind", "who", "project", "skill", "natural", "total", "dc", "success"),
    *("chance", "gp", "by_hand", "forced", "secret", "undone", "text", "degree"),
)


def write_markdown(entries: Iterable[Entry], file: TextIO) -> None:
    """Write `entries` to an open `file` as a recap, with no secret and nothing that was undone."""
    file.write("# Campaign log\n")
    day = None
    for entry in filter(None, map(Entry.for_players, entries)):
        if entry.undone or isinstance(entry.fact, Reversal):
            continue
        if (its_day := entry.at.astimezone().date()) != day:
            day = its_day
            file.write(f"\n## {day}\n\n")
        first, *rest = (literal(plain(line)) for line in fact_lines(entry.fact))
        file.write(f"- {first}\n" + "".join(f"  - {line}\n" for line in rest))


def write_csv(entries: Iterable[Entry], file: TextIO) -> None:
    """Write `entries` to an open `file`: a row for each, or for each check if it has several."""
    table = csv.DictWriter(file, COLUMNS, lineterminator="\n")
    table.writeheader()
    for entry in entries:
        fact, about = entry.fact, subjects_of(entry.fact)
        row = {
            "id": entry.id,
            "at": entry.at.isoformat(),
            "kind": entry.kind,
            "who": ", ".join(about.people),
            "project": ", ".join(about.projects),
            "gp": None if about.copper is None else in_gold(about.copper),
            "secret": entry.secret,
            "undone": entry.undone,
            "text": fact_text(fact),
        }
        if isinstance(fact, Rolled):
            row |= {"total": fact.roll.value, "by_hand": fact.by_hand}
        checks = about.checks
        if len(checks) > 1:  # each row repeats only the headline
            headline = plain(fact_lines(fact)[0])
            rows = [
                _check_columns(each) | {"text": f"{headline} {plain(check_line(each))}"}
                for each in checks
            ]
        else:
            rows = [*map(_check_columns, checks)] or [{}]
        for check in rows:
            table.writerow({column: inert(value) for column, value in (row | check).items()})


def _check_columns(check: Check) -> dict[str, object]:
    columns = ("who", "skill", "natural", "total", "dc", "success", "by_hand", "forced", "degree")
    chance = None if check.chance is None else float(check.chance)
    return {column: getattr(check, column) for column in columns} | {"chance": chance}
