"""Group checks."""

from rollwright.present.report import Line, Report, Styled, Table, strong
from rollwright.present.views import report_of
from rollwright.present.wording.checks import check_line, notes_on, subject
from rollwright.present.wording.figures import chance_text, decimal, percent
from rollwright.rules.checks.group import GroupCheck, GroupOdds, Tally


@report_of.add
def group_report(group: GroupCheck) -> Report:
    report: Report = []
    for check in group.checks:
        report += [check_line(check), *(("  ", *line) for line in notes_on(check))]
    if group.tally is None:
        return report
    if group.is_crowd and not group.pass_mark:
        return [*report, verdict_of(group)]
    chance = f" The chance was {chance_text(group.chance)}." if group.chance is not None else ""
    return [*report, (*group_verdict(group.tally), chance)]


def verdict_of(group: GroupCheck) -> Line:
    if group.tally is None:
        skill, *others = {check.skill_name for check in group.checks}
        return ("Group check." if others or not skill else f"Group check: {skill}.",)
    if group.is_crowd and not group.pass_mark:
        return (strong(f"{group.passes} of {len(group.checks)}"), " succeeded.")
    return group_verdict(group.tally)


def group_verdict(tally: Tally) -> Line:
    verdict = Styled("passes", "good") if tally.success else Styled("fails", "bad")
    count = f"{tally.passes} of {tally.members} succeeded, and it takes {tally.needed}"
    return ("The group ", verdict, f": {count}.")


@report_of.add
def group_odds_report(odds: GroupOdds) -> Report:
    rows = [
        [
            subject(check),
            check.expression,
            decimal(check.mean),
            "" if check.chance is None else percent(check.chance, aligned=True),
        ]
        for check in {id(each): each for each in odds.checks}.values()  # a crowd has one row
    ]
    chances = f"DC {odds.dc}" if odds.dc is not None else "" if odds.chance is None else "Success"
    table = Table("llrr", ["", "Roll", "Mean", chances], rows)
    if odds.chance is None:
        return [table]
    needed = f"Chance that at least {odds.needed} of {len(odds.checks)} succeed: "
    return [table, (needed, strong(chance_text(odds.chance)))]
