"""Each character's gold, and the common fund."""

from itertools import product
from typing import Annotated

from rollwright.actions.action import PLAYERS, Query, note_text
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Who
from rollwright.arguments import About, ForPlayers
from rollwright.campaign.log.facts import Gave, Paid
from rollwright.campaign.play.money import PurseLedger, ledger_of, pay_in, pay_out
from rollwright.campaign.state import State
from rollwright.errors import LimitError, NotAllowedError
from rollwright.remedies import Remedy
from rollwright.results import Logged, numbered
from rollwright.values.money import FUND, Money, copper, in_gold

MOST_LINES = 1_000


class Purses(Logged, frozen=True):
    """The gold of one character, of several, or of the common fund."""

    copper: dict[str, int]
    """By holder."""
    fund: int = 0
    """What the common fund holds, in copper."""
    gifts: tuple[Gave, ...] = ()
    """Any that have just been made."""

    @property
    def gp(self) -> float:
        """All of `copper` together."""
        return in_gold(sum(self.copper.values()))


class ShowPurses(Query[Purses], frozen=True):
    """Show a character's gold, the party's, or the fund's."""

    open_to = PLAYERS
    who: Who = None

    def run(self, state: State, actor: Actor) -> Purses:
        held = {name: state.purse(name) for name in state.holders(self.who)}
        return Purses(held, state.purse(FUND))


class UsePurse(ShowPurses, frozen=True):
    """Show or change a purse, or the "fund". For "party", each member does the same."""

    add: Annotated[Money | None, About("Add gold.", "MONEY")] = None
    spend: Annotated[Money | None, ForPlayers("Spend this much.", "MONEY")] = None
    note: Annotated[str | None, ForPlayers("What it was for.", "TEXT")] = None
    give: Annotated[Money | None, ForPlayers("Hand over this much.", "MONEY")] = None
    to: Annotated[str | None, ForPlayers('Who gets it: a name, "fund" or "party".', "WHO")] = None

    @property
    def changes_campaign(self) -> bool:
        return bool(self.add or self.spend or self.give)

    def run(self, state: State, actor: Actor) -> Purses:
        added, spent = (0 if each is None else copper(each) for each in (self.add, self.spend))
        holders, note = state.holders(self.who), note_text(self.note)
        facts: list[Paid | Gave] = []
        for name in holders if added or spent else ():
            pay_in(state, name, added, "add")
            facts.append(Paid(name, added, spent, pay_out(state, name, spent, "spend"), note))
        gifts = self._gifts(state, holders, note)
        numbers = [state.record(each).entry_id for each in (*facts, *gifts)]
        purses = super().run(state, actor)
        return numbered(Purses(purses.copper, purses.fund, gifts), numbers[-1] if numbers else None)

    def _gifts(self, state: State, givers: list[str], note: str) -> tuple[Gave, ...]:
        if self.give is None and self.to is None:
            return ()
        if self.give is None or self.to is None or not (amount := copper(self.give)):
            refusal = "A gift needs an amount above 0, and someone to get it."
            missing = "to" if self.to is None else "give"
            raise NotAllowedError(refusal, Remedy("Use {give} with {to}.")).about(missing)
        getters = state.holders(self.to)
        pairs = [(who, to) for who, to in product(givers, getters) if who != to]
        if not pairs or min(len(givers), len(getters)) > 1:
            raise NotAllowedError("That would be a gift to themselves. Name another.").about("to")
        for who in dict.fromkeys(who for who, _ in pairs):
            pay_out(state, who, amount * sum(each == who for each, _ in pairs), "give")
        for _, to in pairs:
            pay_in(state, to, amount, "give")
        return tuple(Gave(who, to, amount, note) for who, to in pairs)


class ShowLedger(Query[PurseLedger], frozen=True):
    """Show what has gone into a purse and out of it."""

    open_to = PLAYERS
    is_slow = True
    who: Annotated[str | None, ForPlayers('A character, or "fund".', "WHO")] = None
    last: Annotated[int, ForPlayers("How many lines, from the newest.", "N")] = 50

    def run(self, state: State, actor: Actor) -> PurseLedger:
        if not 1 <= self.last <= MOST_LINES:
            raise LimitError(
                f"A ledger shows 1 to {MOST_LINES:,} lines. Ask for a number in that range."
            )
        is_open = actor.is_gm or state.is_fund(self.who)
        who = self.who if is_open else actor.own_character(state, self.who)
        return ledger_of(state, state.holder(who), self.last)
