"""Moves gold between purses, and reads a purse's history from the log."""

from collections.abc import Iterator
from datetime import datetime
from heapq import merge
from itertools import islice, takewhile

from msgspec import Struct

from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import Fact, Left, subjects_of
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.results import Displayed
from rollwright.values.money import MOST_COPPER, in_gold, money_text, purse_name, too_much_money
from rollwright.values.names import key

_KINDS = ("purse", "gift", "work", "leave")


class Movement(Struct, frozen=True):
    """One line of a purse's ledger. Money is in copper."""

    at: datetime
    fact: Fact
    """What moved the gold."""
    change: int
    balance: int
    """What the purse held afterwards."""


class PurseLedger(Displayed, frozen=True):
    """What has gone into a purse and out of it, oldest first. What was undone is left out."""

    who: str
    copper: int
    lines: tuple[Movement, ...]
    more: bool
    """Whether there are earlier lines."""

    @property
    def gp(self) -> float:
        return in_gold(self.copper)


def pay_in(state: State, holder: str, copper: int, field: str) -> int:
    """It gives the new balance. `field` is the one to blame for a refusal."""
    if (balance := state.purse(holder) + copper) > MOST_COPPER:
        raise too_much_money().about(field)
    state.purses.put(key(holder), balance)
    return balance


def pay_out(state: State, holder: str, copper: int, verb: str) -> int:
    if copper > (held := state.purse(holder)):
        raise NotAllowedError(
            f"{purse_name(holder, opens=True)} has {money_text(held)}, and cannot {verb} "
            f"{money_text(copper)}.",
            Remedy("Spend or give less, or add gold with {add}.", gm=True),
        ).about(verb)
    return pay_in(state, holder, -copper, verb)


def ledger_of(state: State, holder: str, last: int) -> PurseLedger:
    lines = [*islice(_backwards(state, holder), last + 1)]
    return PurseLedger(holder, state.purse(holder), (*reversed(lines[:last]),), len(lines) > last)


def _backwards(state: State, holder: str) -> Iterator[Movement]:
    kinds = (reading.standing(state.database, ("who", holder), ("kind", each)) for each in _KINDS)
    balance = state.purse(holder)
    # Whatever came before a leaving was a namesake's.
    for entry in takewhile(
        lambda each: not isinstance(each.fact, Left), merge(*kinds, key=lambda each: -each.id)
    ):
        if change := subjects_of(entry.fact).purses.get(holder):
            yield Movement(entry.at, entry.fact, change, balance)
            balance -= change
