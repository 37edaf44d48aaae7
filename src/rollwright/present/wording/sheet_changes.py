"""A character before and after a change."""

from rollwright.errors import listed
from rollwright.present.report import BLANK, Cell, Report, Table, faint, note, strong
from rollwright.present.views import report_of
from rollwright.remedies import Remedy
from rollwright.rules.editing.differences import SheetChange, SheetChanges

_TAKE = Remedy("If they have it, use {Revise(features)}.")


@report_of.add
def change_report(change: SheetChange) -> Report:
    same = f"No figure of {change.after.name}'s changes: it was so already, or a grant gives more."
    table = differences_table(change)
    fresh = [each for each in change.after.offers if each not in change.before.offers]
    offers = [(*note(f"{listed(fresh)} can now be taken. "), _TAKE)] if fresh else []
    return [table if table.rows else (same,), *map(note, change.after.notes), *offers]


def differences_table(change: SheetChange) -> Table:
    rows: list[list[Cell]] = [
        [each.what, faint(each.before), strong(each.after)] for each in change.differences
    ]
    return Table("lll", [change.after.name, "Before", "After"], rows)


@report_of.add
def changes_report(changes: SheetChanges) -> Report:
    return [block for change in changes for block in (*change_report(change), BLANK)][:-1]
