"""What changed rules would do."""

from collections.abc import Iterator

from rollwright.campaign.play.adoption import RulesPreview
from rollwright.present.report import BLANK, Cell, Report, Table, faint, note, strong
from rollwright.present.views import report_of
from rollwright.present.wording.log import adoption_text
from rollwright.present.wording.rulesets import sections, tasks_table
from rollwright.present.wording.sheet_changes import differences_table
from rollwright.rules.rulesets.ruleset import Ruleset


@report_of.add
def preview_report(preview: RulesPreview) -> Report:
    report: Report = [(f"The campaign would adopt {adoption_text(preview.adoption)}",)]
    report += map(note, preview.after.doubts)
    before, after = dict(_rows(preview.before)), dict(_rows(preview.after))
    rows: list[list[Cell]] = [
        [": ".join(place), faint(before.get(place, "none")), strong(after.get(place, "none"))]
        for place in after | before
        if before.get(place) != after.get(place)
    ]
    report += [BLANK, Table("lll", ["Rule", "Before", "After"], rows)] if rows else []
    for change in preview.sheets:
        report += [BLANK, differences_table(change)]
    return report if preview.sheets else [*report, BLANK, ("No character's figures would change.",)]


def _rows(rules: Ruleset) -> Iterator[tuple[tuple[str, str], str]]:
    """Each thing that `rules show` says, by its section and its name."""
    for title, table in sections(rules).items():
        for name, *rest in table.rows:
            text = ", ".join(filter(None, map(str, rest))) or "included"
            yield (title.partition(":")[0], text if name == "-" else str(name)), text
    for skill in rules.skills:
        for _, dc, task in tasks_table([skill]).rows:
            yield (skill.name, str(task)), f"DC {dc}"
