"""Purses, gifts, and a purse's ledger."""

from rollwright.actions.purses import Purses
from rollwright.campaign.log.facts import Gave, Paid, Worked
from rollwright.campaign.play.money import Movement, PurseLedger
from rollwright.present.report import Cell, Line, Report, Table, faint, strong
from rollwright.present.views import report_of
from rollwright.values.money import FUND, money_text, purse_name


@report_of.add
def purses_report(purses: Purses) -> Report:
    lines: Report = [(gift_text(each),) for each in purses.gifts]
    lines += [_holding(name, held) for name, held in purses.copper.items()]
    if len(purses.copper) > 1:
        lines.append((f"Together they have {money_text(sum(purses.copper.values()))}.",))
    is_of_note = len(purses.copper) > 1 or any(each.to == FUND for each in purses.gifts)
    if purses.fund and is_of_note:
        lines.append(_holding(FUND, purses.fund))
    return lines


def _holding(holder: str, copper: int) -> Line:
    return (f"{purse_name(holder, opens=True)} has ", strong(money_text(copper)), ".")


def payment_text(paid: Paid) -> str:
    moves = (("gains", paid.added), ("spends", paid.spent))
    moved = " and ".join(f"{verb} {money_text(amount)}" for verb, amount in moves if amount)
    who = purse_name(paid.who, opens=True)
    return f"{who} {moved}{_aside(paid.note)}, and has {money_text(paid.balance)}."


def gift_text(gift: Gave) -> str:
    who, amount = purse_name(gift.who, opens=True), money_text(gift.copper)
    return f"{who} gives {amount} to {purse_name(gift.to)}{_aside(gift.note)}."


def _aside(note: str) -> str:
    return note and f" ({note})"


@report_of.add
def ledger_report(ledger: PurseLedger) -> Report:
    rows: list[list[Cell]] = [
        [
            faint(f"{each.at.astimezone():%Y-%m-%d}"),
            movement_text(each),
            f"{'+' if each.change > 0 else '-'}{money_text(abs(each.change))}",
            money_text(each.balance),
        ]
        for each in ledger.lines
    ]
    table: Report = [Table("llrr", ["Date", "What", "Change", "Balance"], rows)] if rows else []
    earlier: Report = [(faint("Earlier lines are left out."),)] if ledger.more else []
    return [*earlier, *table, _holding(ledger.who, ledger.copper)]


def movement_text(movement: Movement) -> str:
    fact, is_gain = movement.fact, movement.change > 0
    if isinstance(fact, Worked):
        return f"{fact.project.name}, check {fact.step.number} by {fact.step.check.who}"
    if isinstance(fact, Gave):
        other = f"From {purse_name(fact.who)}" if is_gain else f"To {purse_name(fact.to)}"
        return other + _aside(fact.note)
    return ("Gained" if is_gain else "Spent") + _aside(fact.note if isinstance(fact, Paid) else "")
