from fractions import Fraction
from math import comb

import icepool
import pytest
from every_roll import every_roll, exact_chances
from expressions import expressions, pools
from hypothesis import assume, given, settings

from rollwright import LimitError, NotAllowedError, odds, roll, to_json


def rolled_chances(text, longest=None):
    return every_roll(lambda faces: roll(text, faces=faces).total, longest)


def oracle_chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@settings(max_examples=250)
@given(expressions(3, 4, rerolls=["ro"], explosions=False))
def test_every_sequence_of_faces_gives_the_odds(expression):
    assume(expression.oracle.denominator() <= 1_500)
    assert rolled_chances(expression.text) == exact_chances(odds(expression.text))


@pytest.mark.parametrize(
    "text",
    [
        "d2!",
        "d3!1",
        "2d2!",
        "2d2!!kh1",
        "2d2!!kl1max5",
        "2d2!cs=2",
        "d3!!min2cs>4",
        "dF!=-1",
        "dF!0",
    ],
)
def test_every_sequence_of_explosions_gives_the_odds(text):
    assert rolled_chances(text) == exact_chances(odds(text))


@settings(max_examples=40)
@given(pools(2, 3, ["rr", "ro"], explosions=True))
def test_endless_rerolls_close_in_on_the_odds(expression):
    rolled, exact = rolled_chances(expression.text, longest=7), odds(expression.text)
    assume(rolled.total() > 0.95)
    assert all(chance <= exact.chance(total) for total, chance in rolled.items())


@settings(max_examples=300)
@given(expressions(4, 6))
def test_odds_equal_icepools(expression):
    ours, theirs = odds(expression.text), expression.oracle
    assert exact_chances(ours) == oracle_chances(theirs)
    assert (ours.mean, ours.variance) == (theirs.mean(), theirs.variance())
    for total in (ours.min - 1, ours.min, ours.median, ours.median + 1, ours.max, ours.max + 1):
        assert ours.at_least(total) == theirs.probability(">=", total)
        assert ours.at_most(total) == theirs.probability("<=", total)
        assert ours.chance(total) == theirs.probability(total)
    assert ours.at_most(ours.median - 1) < Fraction(1, 2) <= ours.at_most(ours.median)


@pytest.mark.parametrize(
    ("text", "build"),
    [
        ("30d10kh12", lambda: icepool.d10.highest(30, 12)),
        ("25d6kl7", lambda: icepool.d6.lowest(25, 7)),
        ("12d8dh3dl4", lambda: icepool.d8.pool(12)[4:-3].sum()),
        ("9d8rr4dh2dl2", lambda: icepool.Die([1, 2, 3, 5, 6, 7, 8]).pool(9)[2:-2].sum()),
        ("12d6kh5cs=4", lambda: icepool.d6.pool(12)[-5:].keep_outcomes([4]).size()),
        ("3d6*100+d4*10", lambda: 3 @ icepool.d6 * 100 + icepool.d4 * 10),
    ],
)
def test_larger_pools_equal_icepools(text, build):
    assert exact_chances(odds(text)) == oracle_chances(build())


@pytest.mark.parametrize(
    ("text", "dc", "chance"),
    [
        ("2d20kh1", 15, "51/100"),
        ("1d20-1d4", 10, "17/40"),
        ("10d10kh5", 40, "4809459651/10000000000"),
        ("2d6ro<3", 10, "8/27"),
        ("d6!", 8, "5/36"),
        ("5d10cs>=8", 2, "23589/50000"),
        ("4dF", 2, "5/27"),
        ("max(d20, 2d10)", 15, "447/1000"),
        ("d6*1000000", 2_000_001, "2/3"),
    ],
)
def test_known_chances(text, dc, chance):
    assert odds(text).at_least(dc) == Fraction(chance)


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("1000d20", 1000, 20_000),
        ("100d100", 100, 10_000),
        ("100d20kh50", 50, 1000),
        ("50d10!", 50, 10_500),
        ("d1000000", 1, 1_000_000),
        ("d%", 1, 100),
    ],
)
def test_large_odds_add_up(text, lowest, highest):
    result = odds(text)
    assert (result.min, result.max) == (lowest, highest)
    assert result.chance(lowest) + result.at_least(lowest + 1) == 1


@pytest.mark.parametrize(
    "text", ["10000d1000000", "10000d100kh5000", "100d20*100d20", "d1000000!", "d9*9999999+d9"]
)
def test_odds_past_the_work_limit_are_refused(text):
    with pytest.raises(LimitError, match="work limit"):
        odds(text)


def test_exploding_with_keep_points_to_compounding():
    with pytest.raises(LimitError, match="!!"):
        odds("4d6!kh3")


def test_a_divisor_that_can_be_zero_has_no_odds():
    with pytest.raises(NotAllowedError, match="zero"):
        odds("d6/(d2-1)")


def test_a_fraction_of_thousands_of_digits_is_written_out():
    assert len(to_json(odds("5000d10kh1"))["mean_exact"]) > 9_000


def test_outcomes_run_from_low_to_high():
    outcomes = [(each.total, each.chance, each.at_least) for each in odds("2d2*10").outcomes()]
    assert outcomes == [(20, 0.25, 1), (30, 0.5, 0.75), (40, 0.25, 0.25)]


def test_quantiles_take_floats_as_typed():
    assert [odds("d10").quantile(share) for share in (0, 0.1, 0.9, 1)] == [1, 1, 9, 10]
    with pytest.raises(NotAllowedError):
        odds("d10").quantile(50)


def test_variables_set_counts_sizes_and_terms():
    result = odds("(@n)d(@size) + @bonus", variables={"n": 10, "size": 2, "bonus": -10})
    assert result.chance(5) == Fraction(comb(10, 5), 2**10)


def test_a_total_between_two_whole_ones():
    assert (odds("d20").at_most(10.5), odds("d20").at_least(10.5)) == (Fraction(1, 2),) * 2


def test_rolls_side_by_side_share_their_limits(cli):
    assert "work limit" in cli.refusal("odds" + " 2000d20" * 12)
    assert "2,000,000 totals" in cli.refusal("odds d1000000 d1000000 d1000000 --json")
