"""Money, which is kept in whole copper."""

from decimal import Decimal
from typing import TypeAlias

from rollwright.errors import LimitError, NotAllowedError, quoted
from rollwright.values.numbers import measured

Money: TypeAlias = str | int | float | Decimal
"""Text such as "1gp 5sp", or a number of gold pieces."""

FUND = "Common fund"
"""The name of the purse that the party shares."""
GOLD = 100
MOST_COPPER = 10**12 * GOLD

_COINS = {
    **dict.fromkeys(("pp", "platinum"), 10 * GOLD),
    **dict.fromkeys(("gp", "gold", "g", ""), GOLD),
    **dict.fromkeys(("ep", "electrum"), 50),
    **dict.fromkeys(("sp", "silver"), 10),
    **dict.fromkeys(("cp", "copper"), 1),
}


def copper(money: Money) -> int:
    # The 0 in front keeps a number such as 1.125 from being read as thousands.
    text = f"0{Decimal(str(money)):f}" if type(money) in (int, float, Decimal) else str(money)
    amount = measured(text, _COINS, coarse_above=GOLD)
    if amount is None:
        raise NotAllowedError(
            f"{quoted(str(money))} is not an amount of money. Write one such as 200gp, 1gp 5sp "
            "or 312.5, with no sign."
        )
    if amount.denominator != 1:
        raise NotAllowedError(f"{quoted(str(money))} splits a copper piece. Round it to 0.01 gp.")
    if amount > MOST_COPPER:
        raise too_much_money()
    return int(amount)


def too_much_money() -> LimitError:
    return LimitError(f"Money stops at {money_text(MOST_COPPER)}. Use a smaller amount.")


def in_gold(copper: float) -> float:
    """An int if it is whole."""
    return copper // GOLD if isinstance(copper, int) and not copper % GOLD else copper / GOLD


def money_text(copper: float) -> str:
    """To the nearest copper: `1,349 gp`, `312.50 gp`."""
    gold, rest = divmod(round(copper), GOLD)
    return f"{gold:,}.{rest:02} gp" if rest else f"{gold:,} gp"


def purse_name(holder: str, *, opens: bool = False) -> str:
    """As it stands in a sentence, which it perhaps `opens`."""
    return f"{'The' if opens else 'the'} common fund" if holder == FUND else holder
