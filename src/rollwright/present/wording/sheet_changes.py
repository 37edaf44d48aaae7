"""A character before and after a change."""

from rollwright.present.report import BLANK, Cell, Report, Table, faint, note, strong
from rollwright.present.views import report_of
from rollwright.rules.editing.differences import SheetChange, SheetChanges


@report_of.add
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


@report_of.add
def changes_report(changes: SheetChanges) -> Report:
    return [block for change in changes for block in (*change_report(change), BLANK)][:-1]
