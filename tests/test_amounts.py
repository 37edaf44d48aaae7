"""Money and spans of time, as people type them."""

import re
from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import given, strategies as st

from rollwright import RollwrightError, forecast

COINS = {"pp": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}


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
        ("12gp,5sp", 1_250), ("12gp ,5sp", 1_250), ("1gp; 2sp + 3cp", 123), ("12 gp. 5 sp.", 1_250),
        ("1gp,500cp", 600), ("1ep", 50), ("3 electrum", 150), ("2.1250pp", 2_125),
        ("1,500pp", 1_500_000), ("1.000pp", 1_000_000), ("2.500gp", 250_000),
    ],
)  # fmt: skip
def test_money(money, amount):
    assert copper(money) == amount


@pytest.mark.parametrize(
    "money",
    ["", "gp", "-5gp", "5 apples", "1gp 5", "5 1gp", "1,00,0", "1,000.000.5", "0.125gp", "1.5cp",
     "9" * 99, "1e3", -1, 1.125, float("nan"), 10**13, "12gp.5sp", "1gp,", "5,sp"],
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
        ("1w,3d", 14_400), ("1d,4h,30min", 1_710), ("1,440min", 1_440), ("1,000d", 1_440_000),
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


@pytest.mark.parametrize(
    ("read", "text", "large", "small"),
    [
        (copper, "2.125pp", 2_125_000, 2_125),
        (copper, "2,125 pp", 2_125_000, 2_125),
        (copper, "2.500pp", 2_500_000, 2_500),
        (minutes, "1.125d", 1_620_000, 1_620),
        (minutes, "1.250h", 75_000, 75),
    ],
)
def test_what_can_be_read_in_two_ways_is_refused_with_both(read, text, large, small):
    with pytest.raises(RollwrightError, match="two ways") as refusal:
        read(text)
    assert [*map(read, re.findall(r"(\S+) for the", str(refusal.value)))] == [large, small]


@given(
    st.lists(st.tuples(st.integers(0, 999), st.sampled_from([*COINS])), min_size=1, max_size=5),
    st.sampled_from(["", " ", ",", ", ", " , ", " and ", ", and ", ";", "+"]),
)
def test_coins_add_up_whatever_parts_them(coins, between):
    text = between.join(f"{count}{coin}" for count, coin in coins)
    assert copper(text) == sum(count * COINS[coin] for count, coin in coins)
