"""Spans of game time, in minutes. A whole working day counts as the 1,440 minutes of its day."""

from datetime import timedelta
from fractions import Fraction
from typing import TypeAlias

from rollwright.errors import LimitError, NotAllowedError, counted, quoted
from rollwright.values.numbers import measured

Span: TypeAlias = str | timedelta
"""Text such as "4h", "2 weeks" or "daily"."""

HOUR = 60
DAY = 24 * HOUR
MOST_YEARS = 1_000
NO_TIME = Fraction(0)

_UNITS = {
    **dict.fromkeys(("min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * DAY),
    **dict.fromkeys(("mo", "month", "months"), 30 * DAY),
    **dict.fromkeys(("y", "yr", "year", "years"), 365 * DAY),
}
_WORDS = {
    "hourly": "1h",
    "daily": "1d",
    "weekly": "1w",
    "monthly": "1mo",
    "yearly": "1y",
    **dict.fromkeys(("0", "none", "no", "never"), "0d"),
}


def minutes(span: Span) -> int:
    if isinstance(span, timedelta):
        amount: Fraction | None = Fraction(span // timedelta(microseconds=1), 60_000_000)
    else:
        text = str(span).strip().lower()
        text = f"1{text}" if text in _UNITS else _WORDS.get(text, text)
        amount = measured(text, _UNITS, coarse_above=1)
    if amount is None or amount < 0:
        raise NotAllowedError(
            f"{quoted(str(span))} is not a span of time. Write one with its unit, such as 10min, "
            "4h, 1d, 2 weeks, 1 month or weekly."
        )
    if amount.denominator != 1:
        raise NotAllowedError(f"{quoted(str(span))} splits a minute. Round it to whole minutes.")
    if amount > MOST_YEARS * _UNITS["year"]:
        raise LimitError(f"A span of time stops at {MOST_YEARS:,} years. Use a shorter one.")
    return int(amount)


def worked_time(span: int, workday: int) -> Fraction:
    """Its whole days, and the hours left over as a share of a working day, at most one."""
    days, rest = divmod(span, DAY)
    return Fraction(DAY * (days * workday + min(rest, workday)), workday)


def in_days(minutes: Fraction | float) -> float:
    """An int if it is exactly whole."""
    whole = not isinstance(minutes, float) and not minutes % DAY
    return int(minutes // DAY) if whole else float(minutes / DAY)


def days_text(minutes: Fraction) -> str:
    """`3 days`, `0.5 days`. Hours would be in doubt, between the clock's and a worker's."""
    days = f"{float(minutes / DAY):,.3f}".rstrip("0").rstrip(".")
    return "1 day" if days == "1" else f"{days} days"


def span_text(minutes: int) -> str:
    """In a form that `minutes` reads back: `3 days 4 hours`."""
    days, rest = divmod(minutes, DAY)
    parts = zip((days, *divmod(rest, HOUR)), ("day", "hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in parts if count) or "0 days"
