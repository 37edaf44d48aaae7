"""Dice written for other rollers: read as they are meant there, or refused with sound advice."""

import math
import operator
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from every_roll import exact_chances
from hypothesis import given, settings, strategies as st

from rollwright import Effect, NotationError, RollwrightError, check, odds, roll


def refusal(text):
    with pytest.raises(RollwrightError) as refused:
        roll(text)
    return str(refused.value).splitlines()[0]


@pytest.mark.parametrize(
    ("pasted", "ours"),
    [
        ("/r 1d20+5", "1d20 + 5"),
        (" /ROLL d20", "1d20"),
        ("[[ 1d20+3[dex]]]", "1d20 + 3[dex]"),
        ("[[/r 2d6]]", "2d6"),
        ("/r 2*[[1d4+1]]", "2 * (1d4 + 1)"),
        ("/r 2d6ro<=2", "2d6ro<=2"),
        ("/r 6d10cs>=8", "6d10cs>=8"),
        ("!r 2d6ro<3", "2d6ro<3"),
        ("!roll 4d6e6", "4d6!6"),
        ("!r 1d6/2 + 1d8/2", "(1d6 + 1d8) / 2"),
        ("!r 1d6//2 - 1d8//2", "1d6 / 2 - 1d8 / 2"),
        ("1d20+5 adv", "2d20kh1 + 5"),
        ("1d4 + d20[hit] with Disadvantage", "1d4 + 2d20kl1[hit]"),
        ("!r 1d20mi10+7 dis # sneak", "2d20min10kl1 + 7"),
        ("1d20 + 1d6/2 + 1d8/2 adv", "2d20kh1 + 1d6 / 2 + 1d8 / 2"),
        ("{1d20,1d20}kh1", "max(1d20, 1d20)"),
        ("{3d6, 2d8}kl + 1", "min(3d6, 2d8) + 1"),
        ("{d4, d6, d8}d2", "max(1d4, 1d6, 1d8)"),
        ("{d4, d6}dh1", "min(1d4, 1d6)"),
        ("{d4, {5}}", "1d4 + 5"),
        ("floor(2d6/2)", "2d6 / 2"),
        ("floor(d6/2*3)", "1d6 * 3 / 2"),
        ("3 * floor(d6/2)", "3 * (1d6 / 2)"),
        ("floor(20/d4)", "20 / 1d4"),
        ("ceil(20/d4)", "-(-20 / 1d4)"),
        ("ceil(d6/3)", "(1d6 + 2) / 3"),
        ("2d6ro<3[{a}] # [[b]]", "2d6ro<3[{a}]"),
        ("2d20kh1[adv]", "2d20kh1[adv]"),
        ("2d20cs>=15", "2d20cs>=15"),
        ("1d6cs>=5", "1d6cs>=5"),
        ("5d6!!cs>8", "5d6!!cs>8"),
        ("3d6min8cs8", "3d6min8cs=8"),
        ("4d6khcs>3", "4d6kh1cs>3"),
    ],
)
def test_what_is_certain_is_read(pasted, ours):
    assert roll(pasted).expression == odds(pasted).expression == ours


def test_a_pasted_roll_keeps_its_comment():
    assert str(roll("/r d20+5 adv # hide", faces=[4, 11])) == "2d20kh1 (~4~, 11) + 5 = 16  # hide"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("1d20cs>19+5", "only 0 or 1"),
        ("2d20kh1cs20+5", "only 0 or 1"),
        ("1d20ro<1+5", "write ro1"),
        ("3d6!>6", "write !6"),
        ("2d6rr7", "matches no face"),
        ("5d6!cs>8", "matches no face"),
        ("3d6min3cs2", "matches no face"),
        ("d(@size)ro<1", "write ro1"),
        ("/r 2d6ro<2", "ro<=2 to include 2"),
        ("2d6ro<2 + [[1d4]]", "ro<=2 to include 2"),
        ("{d6!>5, d8}kh1", "!>=5 to include 5"),
        ("/r 3d6cs6", "only mark critical rolls"),
        ("3d6cs>5cf<2", "cs and cf only mark critical rolls"),
        ("/r 8d6/2", "floor( )"),
        ("[[floor(d6/2) + d6/2]]", "floor( )"),
        ("!r (d4-4)/2", "floor( )"),
        ("floor(20/d4 + 1)", "cannot be rolled"),
        ("floor(d6/0)", "zero"),
        ("round(d6/2)", "floor(x + 1/2)"),
        ("2d6*1.25", "(5/4)"),
        ("{4d6}kh3", "put kh3 straight after them"),
        ("{d4, d6, d8}kh2", "cannot be rolled"),
        ("{5d6!!}>8", "without braces"),
        ("[[1d20", "Add a ]]"),
        ("[[1d20]] [[2d6]]", "one at a time"),
        ("/gmroll 1d20", "`secret=True`"),
        ("[[/br 1d20]]", "`secret=True`"),
        ("/w gm [[1d20]]", "`secret=True`"),
        ("!rr 6 4d6kh3", "`roll_many(times=6)`"),
        ("6#4d6kh3", "`roll_many(times=6)`"),
        ("!r d%", "tens die"),
        ("!r 5d6kh1kl1", "different things"),
        ("!r 4d6rr1e6", "different things"),
        ("/roll 3d6 e6", "only once"),
        ("/roll +d20", "2d20kh1"),
        ("4d6 ! for Brann", "write # in its place"),
        ("2d6 adv", "one plain d20"),
        ("d20 + d20 adv", "one plain d20"),
        ("10 - d20 dis", "one plain d20"),
        ("d20ro1 adv", "one plain d20"),
        ("!r 5 + d20 adv", "one plain d20"),
        ("d20 stealth adv", "straight after the last term"),
        ("d20+5 [adv]", "put adv by itself"),
        ("d20+5 # disadvantage", "put dis by itself"),
        ("!r d20 # hide adv", "put adv by itself"),
        ("4d6 k3", "kh3"),
        ("4d6k3r1", "kh3"),
        ("d20+5 vs 15", "`dc=15`"),
        ("5d6!p", "Penetrating"),
        ("4d6p1", "by their face"),
        ("4d6 drop lowest", "dl1"),
        ("1d(2*3)", "size as a number"),
        ("1d8 physical", '"physical" is not'),
        ("1d8 cold + 2d6 fire", "[label]"),
        ("1d20+@{dex}", "its value"),
        ("{" * 51 + "1" + "}" * 51, "50 deep"),
    ],
)
def test_what_is_doubtful_is_refused(text, advice):
    assert advice in refusal(text)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("floor(7" + "/1" * 490 + ")", 7),
        ("!r 7" + "//1" * 330, 7),
        ("floor(-" * 50 + "1" + "/1)" * 50, 1),
        ("[[" * 50 + "3" + "]]" * 50, 3),
    ],
)
def test_the_longest_and_deepest_pasted_rolls_work(text, total):
    assert roll(text).total == odds(text).mean == total


def test_a_variable_may_leave_a_condition_with_no_face():
    assert roll("d(@size)ro8", variables={"size": 4}, faces=[3]).total == 3
    assert roll("(@n)d20cs>=10", variables={"n": 1}, faces=[12]).total == 1


def test_only_what_is_typed_now_is_doubted(sheet):
    hero = sheet(house='[effects.luck]\nplus = "1d4ro<1"')
    with pytest.raises(NotationError, match="write ro1"):
        check(hero, "stealth", plus="1d4ro<1")
    stored = Effect("Luck", plus="1d4ro<1 + 1d20cs>19")
    plain = check(hero, "stealth", faces=[10]).total
    assert check(hero, "stealth", effects=[stored], faces=[10, 1, 20]).total == plain + 2


def test_odds_mends_pasted_rolls_that_the_shell_split(cli):
    table = cli.json("odds /r 1d20 + 5 adv '/r 2d6' [[ 4d6 kh3 ]] d8 'floor(d6/2)'")["odds"]
    rolls = ["2d20kh1 + 5", "2d6", "4d6kh3", "1d8", "1d6 / 2"]
    assert [each["expression"] for each in table] == rolls


def spellings(die, count, n):
    """Another roller's spelling, where the advice for that roller stands, and the roll meant."""
    up_to, from_on = range(1, n + 1), range(n, len(die) + 1)

    def exploding(faces):
        return count @ die.explode(faces, depth=20)

    return [
        (f"k{n}", r"Use (\S+) to keep the highest", die.highest(count, min(n, count))),
        (f" d{n}", r"Use (\S+) to drop the lowest", die.highest(count, max(count - n, 0))),
        (f"r{n}", r"(\S+) to keep rerolling", count @ die.reroll([n], depth="inf")),
        (f"r<{n}", r"(\S+) for Roll20", count @ die.reroll(up_to, depth="inf")),
        (f"r<{n}", r"(\S+) for Foundry", count @ die.reroll(up_to[:-1], depth=1)),
        (f" r{n}", r"(\S+) for Dice Maiden", count @ die.reroll(up_to, depth=1)),
        (f" ir{n}", r"write (\S+) in place", count @ die.reroll(up_to, depth="inf")),
        (f"ro<{n}", r"(\S+) to include", count @ die.reroll(up_to, depth=1)),
        (f"rr>{n}", r"(\S+) to leave it out", count @ die.reroll(from_on[1:], depth="inf")),
        ("ro<1", r"write (\S+)\.", count @ die.reroll([1], depth=1)),
        (f"!>{n}", r"(\S+) to include", exploding(from_on)),
        (f"x{n}", r"(\S+) to explode", exploding([n])),
        (f"x>{n}", r"write (\S+) in place", exploding(from_on[1:])),
        (f" ie{n}", r"write (\S+) in place", exploding(from_on)),
        (f">{n}", r"(\S+) for Roll20", count @ die.map(lambda face: int(face >= n))),
        (f"<{n}", r"(\S+) for the usual", count @ die.map(lambda face: int(face < n))),
        (f"cs>{n}", r"write (\S+)\.", count @ die.map(lambda face: int(face > n))),
        (f" t{n}", r"write (\S+) in place", count @ die.map(lambda face: int(face >= n))),
    ]


@settings(max_examples=15)
@given(st.data(), st.integers(2, 4), st.integers(3, 6), st.sampled_from(["/r {}+1", "[[{}]]+1"]))
def test_following_a_remedy_gives_the_roll_that_was_meant(data, count, sides, wrapper):
    n = data.draw(st.integers(2, sides - 1))
    for spelling, place, meant in spellings(icepool.d(sides), count, n):
        remedy = re.search(place, refusal(wrapper.format(f"{count}d{sides}{spelling}")))[1]
        ours = odds(wrapper.format(f"{count}d{sides}{remedy}"))
        assert exact_chances(ours) == {
            total + 1: meant.probability(total) for total, ways in meant.items() if ways
        }, spelling


OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "max": max}


@st.composite
def with_fractions(draw, parts):
    """Text, and its exact value for each way that its dice can fall."""
    (left, lefts), (right, rights) = draw(parts), draw(parts)
    how = draw(st.sampled_from([*OPERATIONS, "/", "/", "/", "floor"]))
    if how == "floor":
        return f"floor({left})[a]", [*map(math.floor, lefts)]
    if how == "/":
        divisor = draw(st.sampled_from(["2", "3", "-4", "(3/2)"]))
        return f"({left})/{divisor}", [value / Fraction(divisor.strip("()")) for value in lefts]
    text = f"max({left}, {right})" if how == "max" else f"({left}){how}({right})"
    return text, [OPERATIONS[how](*pair) for pair in product(lefts, rights)]


LEAVES = st.sampled_from([("d3", [1, 2, 3]), ("d4", [1, 2, 3, 4]), ("5", [5]), ("-2", [-2])])


@settings(max_examples=150)
@given(st.recursive(LEAVES, with_fractions, max_leaves=6), st.sampled_from([1, 3]))
def test_floor_and_ceil_round_the_exact_value_once(expression, sides):
    text, values = expression
    quotients = [Fraction(value, face) for value in values for face in range(1, sides + 1)]
    for name, rounding in [("floor", math.floor), ("ceil", math.ceil)]:
        ours = odds(f"{name}({text})" if sides == 1 else f"{name}(({text})/d{sides})")
        ways = Counter(map(rounding, quotients))
        assert exact_chances(ours) == {total: Fraction(ways[total], ways.total()) for total in ways}
        assert exact_chances(odds(ours.expression)) == exact_chances(ours)


@pytest.mark.parametrize("command", ["roll", "odds", "check +1 --plus"])
def test_every_command_refuses_a_condition_that_matches_no_face(cli, command):
    assert "ro1" in cli.refusal(f"{command} '1d20ro<1'")


@pytest.mark.parametrize(
    ("text", "misleading"),
    [("1d20+7 to hit", "+5"), ("1d20+5 no adv", "after the last term"), ("3d6x10", "!10")],
)
def test_advice_offers_nothing_that_was_not_meant(cli, text, misleading):
    assert misleading not in cli.refusal(f"roll '{text}'").splitlines()[0]
