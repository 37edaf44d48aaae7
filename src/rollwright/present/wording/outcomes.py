"""What a ruleset says of its check die, its outcomes, and a project's checks."""

from rollwright.dice.printer import notation
from rollwright.errors import counted, listed
from rollwright.present.wording.checks import degree_words
from rollwright.rules.rulesets.ruleset import Ruleset


def die_rows(rules: Ruleset) -> list[list[str]]:
    """There are none for a die that takes what is added, and is rolled twice for advantage."""
    check, rows = rules.check, []
    if not check.adds_rating:
        rows.append(
            ["Check die", notation(check.die) + ", and lower is better" * check.rolls_under]
        )
    if check.at_zero:
        rows.append(["At a rating of 0", notation(check.at_zero)])
    for edge, does in check.edges.items():
        if does is not None:
            text = f"{does:+} to the rating" if isinstance(does, int) else notation(does)
            rows.append([str(edge).capitalize(), text])
    if rules.scale.by_margin:
        rows.append(["A contest", "goes by the outcome, and then by the margin"])
    if check.plus_changes_rating:
        rows.append(["A number that is added", "changes the rating"])
    return rows


def outcome_rows(rules: Ruleset) -> list[list[str]]:
    scale = rules.scale
    rows: list[list[str]] = []
    for each in scale.degrees if scale.is_named else ():
        conditions = [
            *([f"always if {each.always.text}"] if each.always else []),
            *([f"if {each.when.text}"] if each.when else []),
        ]
        name, verdict = (
            degree_words(each.name).capitalize(),
            "succeeds" if each.success else "fails",
        )
        rows.append([name, verdict, "; ".join(conditions) or "otherwise"])
    for shift in scale.shifts:
        steps = f"{counted(abs(shift.by), 'step')} {'up' if shift.by > 0 else 'down'}"
        rows.append([f"Then {shift.name}", steps, f"if {shift.when.text}"])
    for name, faces in scale.counts.items():
        rows.append(
            [f"@{name}", "counts", f"the dice that show {listed(map(str, sorted(faces)), 'or')}"]
        )
    return rows


def work_rows(rules: Ruleset) -> list[list[str]]:
    """The published systems say this in their own sentences."""
    work = rules.work
    if rules.published and "work" not in rules.document:
        return []
    extra = notation(work.extra) if work.extra else ""
    does = {
        "setback": "The check adds nothing" + (extra and f", and {extra} is subtracted"),
        "breakthrough": f"{extra or 'Nothing'} more is added",
    }
    events = ([e.capitalize(), f"if {when.text}. {does[e]}."] for e, when in work.events.items())
    return [["Progress", notation(work.progress)], *events]
