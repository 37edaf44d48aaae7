"""Money and spans of time, as people type them."""

from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollwright import RollwrightError, forecast


def copper(money):
    return forecast(total=1, cost=money).terms.cost


def minutes(span):
    return forecast(total=1, every=span).terms.every


@pytest.mark.parametrize(
    ("money", "amount"),
    [
        ("200gp", 20_000), ("200 GP", 20_000), ("200", 20_000), ("5sp", 50), ("1gp 5sp", 150),
        ("1pp2gp3sp4cp", 1_234), ("1 gold, 5 silver", 150), ("312.5gp", 31_250),
        ("312,5gp", 31_250), ("312,50", 31_250), ("1,000gp", 100_000), ("1.000gp", 100_000),
        ("1 000 gp", 100_000), ("1,234,567.89", 123_456_789), ("1.234,5", 123_450), (".5", 50),
        ("0.500gp", 50), ("0", 0), (12, 1_200), (0.07, 7), (1e3, 100_000), (Decimal("1.500"), 150),
    ],
)  # fmt: skip
def test_money(money, amount):
    assert copper(money) == amount


@pytest.mark.parametrize(
    "money",
    ["", "gp", "-5gp", "5 apples", "1gp 5", "5 1gp", "1,00,0", "1,000.000.5", "0.125gp", "1.5cp",
     "9" * 99, "1e3", -1, 1.125, float("nan"), True, 10**13],
)  # fmt: skip
def test_what_is_not_money(money):
    with pytest.raises(RollwrightError, match=r"gp"):
        copper(money)


@pytest.mark.parametrize(
    ("span", "amount"),
    [
        ("10min", 10), ("4h", 240), ("1d", 1_440), ("2 Weeks", 20_160), ("1 month", 43_200),
        ("daily", 1_440), ("weekly", 10_080), ("week", 10_080), ("1d 4h", 1_680), ("1,5h", 90),
        ("1 day and 2 hours", 1_560), ("0", 0), (timedelta(hours=2), 120),
    ],
)  # fmt: skip
def test_spans(span, amount):
    assert minutes(span) == amount


@pytest.mark.parametrize("span", ["", "3", "3m", "-1d", "0.5min", "soon", "1001y", 3])
def test_what_is_not_a_span(span):
    with pytest.raises(RollwrightError):
        minutes(span)


@given(st.integers(0, 10**14))
def test_any_amount_reads_back_in_either_convention(amount):
    english = f"{amount // 100:,}.{amount % 100:02} gp"
    assert copper(english) == copper(english.translate(str.maketrans(",.", ".,"))) == amount
