"""Each character's gold."""

from msgspec import Struct

from rollwright.campaign.log.facts import Paid
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.values.money import MOST_COPPER, in_gold, money_text, too_much_money
from rollwright.values.names import key


class Purses(Struct, frozen=True):
    copper: dict[str, int]
    """By character."""

    @property
    def gp(self) -> float:
        """All of it together."""
        return in_gold(sum(self.copper.values()))


def pay(state: State, name: str, added: int, spent: int, note: str) -> None:
    held = state.purse(name) + added
    if held > MOST_COPPER:
        raise too_much_money()
    if spent > held:
        raise NotAllowedError(
            f"{name} has {money_text(held)}, and cannot spend {money_text(spent)}. "
            "Add gold first, or spend less."
        )
    state.purses.put(key(name), held - spent)
    state.record(Paid(name, added, spent, held - spent, note))
