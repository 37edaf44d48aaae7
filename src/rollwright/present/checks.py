"""Checks, before and after the roll."""

from msgspec.structs import asdict

from rollwright.dice.printer import notation
from rollwright.present.figures import chance_text, decimal, exact
from rollwright.present.report import Json, Line, Report, Span, faint, note, strong
from rollwright.present.rolls import working
from rollwright.rules.check import Check, CheckOdds, Term
from rollwright.rules.names import slug
from rollwright.rules.plan import Plan

_COLUMN = 5


def check_odds_json(odds: CheckOdds) -> Json:
    return _planned_json(odds) | {
        "terms": [
            {"source": source, "expression": notation(tree)} for source, tree in odds.plan.parts
        ],
        "min": odds.distribution.min,
        "max": odds.distribution.max,
        **exact("mean", odds.mean),
        "passive": odds.plan.passive,
    }


def check_json(check: Check) -> Json:
    return _planned_json(check) | {
        "total": check.total,
        "natural": check.natural,
        "terms": [*map(_term_json, check.terms)],
        "by_hand": check.by_hand,
        **({} if check.dc is None else {"success": check.success, "margin": check.margin}),
    }


def check_odds_report(odds: CheckOdds) -> Report:
    plan, totals = odds.plan, odds.distribution
    rows = [
        (_amount(notation(tree), index), source) for index, (source, tree) in enumerate(plan.parts)
    ]
    width = max(_COLUMN, *(len(amount) + 1 for amount, _ in rows))
    reach = f"Totals run from {totals.min} to {totals.max}."
    report: Report = [
        _heading(plan, odds.dc),
        *((f"{amount:>{width}}  {source}",) for amount, source in rows),
        (f"{reach} Mean {decimal(odds.mean)}, passive {plan.passive}.",),
    ]
    if odds.automatic:
        report.append(_no_roll(plan))
    elif odds.chance is not None:
        report.append(("Chance of success: ", strong(chance_text(odds.chance))))
    return report + _notes(plan)


def check_report(check: Check) -> Report:
    report: Report = [_heading(check.plan, check.dc)]
    if check.automatic:
        return [*report, _no_roll(check.plan), *_notes(check.plan)]
    total = f"= {check.total}"
    width = max(_COLUMN, len(total), *(len(f"{term.value:+}") for term in check.terms))
    for index, term in enumerate(check.terms):
        amount = _amount(str(term.value), index)
        report.append((f"{amount:>{width}}  ", term.source, *_detail(term)))
    report.append((strong(f"{total:>{width}}"), *_verdict(check)))
    return report + _notes(check.plan)


def roller(plan: Plan) -> str:
    """What to call whoever rolls."""
    return plan.who if plan.skill else f"NPC ({plan.who})"


def subject(plan: Plan) -> str:
    """Who rolls what: `Pat: Balance (adept)`."""
    if plan.skill is None:
        return roller(plan)
    tier = plan.training.tier if plan.training else None
    return f"{plan.who}: {plan.skill.name}" + (f" ({tier.name})" if tier else "")


def _heading(plan: Plan, dc: int | None) -> Line:
    if dc is None:
        return (strong(subject(plan)),)
    name = plan.rules.dc_name(dc)
    return (strong(subject(plan)), f" against DC {dc}", faint(f" ({name})" if name else ""))


def _amount(text: str, index: int) -> str:
    """Everything after the check die shows its sign."""
    return text if index == 0 or text.startswith("-") else f"+{text}"


def _detail(term: Term) -> Line:
    return (": ", *working(term.roll)) if term.roll.working != str(term.value) else ()


def _verdict(check: Check) -> Line:
    margin, chance = check.margin, check.chance
    if margin is None or chance is None:
        return ()
    verdict = Span("Success", "good") if check.success else Span("Failure", "bad")
    by = f" by {abs(margin)}" if margin else ", exactly"
    return ("  ", verdict, f"{by}. The chance of success was {chance_text(chance)}.")


def _no_roll(plan: Plan) -> Line:
    limit = plan.rules.settings.automatic_dc
    return (Span("Success", "good"), f" with no roll: these rules pass any DC up to {limit}.")


def _notes(plan: Plan) -> Report:
    aside = [
        f"{die.source} {die.expression} is set aside: only the largest counts."
        for die in plan.set_aside
    ]
    return [*map(note, [*aside, *plan.notes])]


def _planned_json(odds: CheckOdds) -> Json:
    plan = odds.plan
    tier = plan.training.tier if plan.training else None
    data: Json = {
        "who": plan.who,
        "rules": plan.rules.name,
        "skill": odds.skill,
        "ability": slug(plan.ability) if plan.ability else None,
        "tier": tier.name if tier else None,
        "edge": plan.edge,
        "expression": odds.expression,
        "set_aside": [*map(asdict, plan.set_aside)],
        "forced": plan.forced,
        "notes": [*plan.notes],
    }
    if odds.dc is not None and odds.chance is not None:
        data |= {"dc": odds.dc, "dc_name": plan.rules.dc_name(odds.dc)}
        data |= {"automatic": odds.automatic, **exact("chance", odds.chance)}
    return data


def _term_json(term: Term) -> Json:
    return {
        "source": term.source,
        "expression": term.roll.expression,
        "value": term.value,
        "working": term.roll.working,
        "dice": [*map(asdict, term.roll.dice)],
    }
