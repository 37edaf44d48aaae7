"""Each character's gold."""

from typing import Annotated

from rollwright.actions.action import PLAYERS, Query, note_text
from rollwright.actions.actor import Actor
from rollwright.actions.fields import Who
from rollwright.arguments import About, ForPlayers
from rollwright.campaign.log.facts import Paid
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.remedies import Remedy
from rollwright.results import Logged
from rollwright.values.money import MOST_COPPER, Money, copper, in_gold, money_text, too_much_money
from rollwright.values.names import key


class Purses(Logged, frozen=True):
    """The gold of one character, or of several."""

    copper: dict[str, int]
    """By character."""

    @property
    def gp(self) -> float:
        """All of it together."""
        return in_gold(sum(self.copper.values()))


class ShowPurses(Query[Purses], frozen=True):
    """Show a character's gold, or the party's."""

    open_to = PLAYERS
    who: Who = None

    def run(self, state: State, actor: Actor) -> Purses:
        return Purses({each.name: state.purse(each.name) for each in state.members(self.who)})


class UsePurse(ShowPurses, frozen=True):
    """Show or change a character's gold. For "party", each member gains or spends the amount."""

    add: Annotated[Money | None, About("Add gold.", "MONEY")] = None
    spend: Annotated[Money | None, ForPlayers("Spend this much.", "MONEY")] = None
    note: Annotated[str | None, ForPlayers("What it was for.", "TEXT")] = None

    @property
    def changes_campaign(self) -> bool:
        return bool(self.add or self.spend)

    def run(self, state: State, actor: Actor) -> Purses:
        added, spent = (0 if each is None else copper(each) for each in (self.add, self.spend))
        purses, note = super().run(state, actor), note_text(self.note)
        for name, held in purses.copper.items() if added or spent else ():
            if held + added > MOST_COPPER:
                raise too_much_money().about("add")
            if spent > held + added:
                raise NotAllowedError(
                    f"{name} has {money_text(held + added)}, and cannot spend {money_text(spent)}.",
                    Remedy("Spend less, or add gold with {add}.", gm=True),
                ).about("spend")
            purses.copper[name] = left = held + added - spent
            state.purses.put(key(name), left)
            state.record(Paid(name, added, spent, left, note), purses)
        return purses
