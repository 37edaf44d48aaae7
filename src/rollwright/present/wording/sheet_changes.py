"""A character before and after a change."""

from collections.abc import Sequence

from msgspec.structs import asdict

from rollwright.present.report import BLANK, Cell, Json, Report, Table, faint, note, strong
from rollwright.present.wording.sheets import sheet_json
from rollwright.rules.editing.differences import SheetChange


def change_json(change: SheetChange) -> Json:
    return sheet_json(change.after, change.effects) | {
        "changes": [*map(asdict, change.differences)]
    }


def changes_json(changes: Sequence[SheetChange]) -> Json:
    return {"sheets": [*map(change_json, changes)]}


def change_report(change: SheetChange) -> Report:
    name = change.after.name
    rows: list[list[Cell]] = [
        [each.what, faint(each.before), strong(each.after)] for each in change.differences
    ]
    body = (
        Table("lll", [name, "Before", "After"], rows)
        if rows
        else (f"No figure of {name}'s changes: it was so already, or a grant gives more.",)
    )
    return [body, *map(note, change.after.notes)]


def changes_report(changes: Sequence[SheetChange]) -> Report:
    return [block for change in changes for block in (*change_report(change), BLANK)][:-1]
