"""Checks, before and after the roll."""

from rollwright.dice.printer import notation
from rollwright.present.report import Bar, Cell, Line, Report, Styled, Table, faint, note, strong
from rollwright.present.views import report_of
from rollwright.present.wording.figures import chance_text, decimal, exactly, percent
from rollwright.present.wording.rolls import working
from rollwright.rules.checks.check import Check, CheckFacts, CheckOdds, degree_name
from rollwright.rules.checks.terms import Term

_COLUMN = 5
_NO_ROLL: Line = (Styled("Success", "good"), " with no roll: under these rules the DC needs none.")
_BLIND: Line = ("Only the GM sees the result.",)


@report_of.add
def check_odds_report(odds: CheckOdds) -> Report:
    plan, totals = odds.plan, odds.distribution
    rows = [
        (_amount(notation(tree), index), source) for index, (source, tree) in enumerate(plan.parts)
    ]
    width = max(_COLUMN, *(len(amount) + 1 for amount, _ in rows))
    passive = "" if plan.passive is None else f", passive {plan.passive}"
    reach = f"Totals run from {totals.min} to {totals.max}."
    report: Report = [
        _heading(odds),
        *rating_lines(odds),
        *((f"{amount:>{width}}  {source}",) for amount, source in rows),
        (f"{reach} Mean {decimal(odds.mean)}{passive}.",),
    ]
    if odds.automatic:
        report.append(_NO_ROLL)
    elif odds.chance is not None:
        report.append(("Chance of success: ", strong(chance_text(odds.chance))))
    return [*report, *degree_table(odds), *notes_on(odds)]


@report_of.add
def check_report(check: Check) -> Report:
    report: Report = [_heading(check)]
    if not check.terms:
        return [*report, _NO_ROLL if check.success else _BLIND, *notes_on(check)]
    report += rating_lines(check)
    total = f"= {check.total}"
    width = max(_COLUMN, len(total), *(len(f"{term.value:+}") for term in check.terms))
    for index, term in enumerate(check.terms):
        amount = _amount(str(term.value), index)
        report.append((f"{amount:>{width}}  ", term.source, *term_detail(term)))
    report.append((strong(f"{total:>{width}}"), *check_verdict(check)))
    return [*report, *degree_table(check, check.named_degree), *notes_on(check)]


def rating_lines(check: CheckFacts) -> list[Line]:
    """What makes up a rating that is not added to the total."""
    if check.rating is None or not check.rating_terms:
        return []
    first, *others = check.rating_terms
    parts = [f"{first.value} {first.source}", *(f"{e.value:+} {e.source}" for e in others)]
    is_bare = not others and check.skill_name is None
    return [(f"Rating {check.rating}", faint("" if is_bare else f": {', '.join(parts)}"))]


def degree_table(check: CheckFacts, rolled: str | None = None) -> Report:
    """The chance of each outcome that the rules name."""
    if not check.named_degrees or check.automatic or check.is_passive:
        return []
    rows: list[list[Cell]] = [
        [
            ">" if each.name == rolled else " ",
            outcome(each.success, each.name, opens=True),
            percent(each.chance, aligned=True),
            faint(exactly(each.chance)),
            Bar(float(each.chance), "good" if each.success else "bad"),
        ]
        for each in check.named_degrees
    ]
    return [Table("rlrlb", (), rows)]


def check_line(check: Check) -> Line:
    """A whole check in one line, for the log and for groups."""
    line: Line = (strong(subject(check)), helped(check), ", ", *working(one_line_working(check)))
    if check.success is not None:
        line += (f"{against(check)}: ", outcome(check.success, check.named_degree))
    return (*line, faint(marks_on(check)))


def against(check: CheckFacts) -> str:
    if check.dc is not None:
        return f" against DC {check.dc}"
    return f" against {check.rating}" if check.rolls_under and check.rating is not None else ""


def outcome(success: bool, named: str | None = None, *, opens: bool = False) -> Styled:
    """An outcome in words, with a capital if it `opens` a sentence."""
    words = degree_words(degree_name(named, success) or "")
    return Styled(words.capitalize() if opens else words, "good" if success else "bad")


def degree_words(name: str) -> str:
    return name.replace("-", " ")


def one_line_working(check: Check) -> str:
    if not check.terms:
        return no_total(check.success)
    if check.is_passive and len(check.terms) == 1:
        return f"passive {check.total}"
    added = (term.working for term in check.terms[1:] if term.working != "0")
    signed = (f"- {text[1:]}" if text.startswith("-") else f"+ {text}" for text in added)
    return " ".join([check.terms[0].working, *signed, f"= {check.total}"])


def no_total(success: bool | None) -> str:
    """What stands in place of a check's total, if it has none to show."""
    return "no roll needed" if success else "rolled for the GM's eyes"


def marks_on(check: Check) -> str:
    return " [by hand]" * check.by_hand + " [overruled]" * check.forced


def hidden_mark(hidden_dc: bool, blind: bool = False) -> Styled:
    return faint(" [blind]" if blind else " [hidden DC]" * hidden_dc)


def helped(check: CheckFacts) -> str:
    return f", with help from {check.helper}" if check.helper else ""


def roller(check: CheckFacts) -> str:
    """What to call whoever rolls."""
    return check.who if check.skill_name else f"NPC ({check.who})"


def subject(check: CheckFacts) -> str:
    """Who rolls what: `Pat: Balance (adept)`."""
    if check.skill_name is None:
        return roller(check)
    return f"{check.who}: {check.skill_name}" + (f" ({check.tier})" if check.tier else "")


def _heading(check: CheckFacts) -> Line:
    if check.dc is None:
        return (strong(subject(check)), helped(check))
    name = faint(f" ({check.dc_name})" if check.dc_name else "")
    return (strong(subject(check)), helped(check), f" against DC {check.dc}", name)


def _amount(text: str, index: int) -> str:
    """Everything after the check die shows its sign."""
    return text if index == 0 or text.startswith("-") else f"+{text}"


def term_detail(term: Term) -> Line:
    return (": ", *working(term.working)) if term.working != str(term.value) else ()


def check_verdict(check: Check) -> Line:
    margin, chance = check.margin, check.chance
    if check.success is None or chance is None or check.total is None:
        return ()
    verdict = outcome(check.success, check.named_degree, opens=True)
    if check.automatic:
        return ("  ", verdict, ", whatever the dice. They were rolled to keep the DC hidden.")
    if check.named_degree:
        how = _distance(check) + "".join(f", moved by {each}" for each in check.shifts)
    else:
        how = f" by {abs(margin)}" if margin else ", exactly"
    if check.is_passive:
        return ("  ", verdict, f"{how}.")
    return ("  ", verdict, f"{how}. The chance of success was {chance_text(chance)}.")


def _distance(check: Check) -> str:
    if (margin := check.margin) is None:
        return ""
    mark = "the rating" if check.rolls_under else "the DC"
    side = "under" if (margin > 0) == check.rolls_under else "over"
    return f", {abs(margin)} {side} {mark}" if margin else f", exactly at {mark}"


def notes_on(check: CheckFacts) -> list[Line]:
    aside = [
        f"{die.source} {die.expression} is set aside: only the largest counts."
        for die in check.set_aside
    ]
    return [*map(note, [*aside, *check.notes])]
