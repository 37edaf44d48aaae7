"""How chances and means are written."""

from fractions import Fraction

_LONGEST_FRACTION = 100_000


def percent(chance: Fraction | float, *, aligned: bool = False) -> str:
    """To two decimals. Only what is impossible or certain reads as 0% or 100%."""
    hundredths = int(chance * 10_000 + Fraction(1, 2))
    if hundredths == 0 and chance > 0:
        return "<0.01%"
    if hundredths == 10_000 and chance < 1:
        return ">99.99%"
    text = f"{hundredths / 100:.2f}"
    return f"{text if aligned else _trimmed(text)}%"


def chance_text(chance: Fraction) -> str:
    """The percentage, with the exact fraction if that is short enough to take in."""
    return f"{percent(chance)} {exactly(chance)}".rstrip()


def exactly(chance: Fraction) -> str:
    return f"({chance})" if 1 < chance.denominator <= _LONGEST_FRACTION else ""


def decimal(number: Fraction | float, places: int = 3) -> str:
    return _trimmed(f"{float(number):z.{places}f}")


def _trimmed(decimals: str) -> str:
    return decimals.rstrip("0").rstrip(".")
