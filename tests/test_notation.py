import pytest
from expressions import expressions
from hypothesis import given, settings, strategies as st

from rollwright import LimitError, RollwrightError, UnknownNameError, odds, roll

PIECES = [
    *"0123456789d%F+-*/(), !<>=[]#@x−\n",
    *["d6", "2d4", "kh", "dl", "ro", "rr", "cs", "min", "max", "e", "mi", "@n", "(@n)", "[a]"],
    *["/r ", "!r ", "[[", "]]", "{", "}", "floor(", "ceil(", " adv", "d20", "k", ".5"],
]


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        ("d20", "1d20"),
        ("1D12 + 2", "1d12 + 2"),
        ("1d20−3", "1d20 - 3"),
        ("1d20\u00a0–\t3", "1d20 - 3"),
        ("2×d6//2", "2 * 1d6 / 2"),
        ("1d20+-1", "1d20 - 1"),
        ("1d20--d4", "1d20 + 1d4"),
        ("+3", "3"),
        ("d%", "1d100"),
        ("4df", "4dF"),
        ("4d6KH", "4d6kh1"),
        ("4d6 pl1", "4d6dl1"),
        ("4d6ph2", "4d6dh2"),
        ("2d6ro=1", "2d6ro1"),
        ("2d6rr ≤ 2", "2d6rr<=2"),
        ("4dFro=-1", "4dFro=-1"),
        ("3d6e6", "3d6!6"),
        ("d6!-1", "1d6! - 1"),
        ("8d6ma5mi2", "8d6min2max5"),
        ("5d10cs10", "5d10cs=10"),
        ("((1+2))*3", "(1 + 2) * 3"),
        ("MAX (d4,2, 3)", "max(1d4, 2, 3)"),
        ("d4 [ holy  fire ] # a [comment] + 1", "1d4[holy fire]"),
        ("d4[#1]+1", "1d4[#1] + 1"),
    ],
)
def test_spellings(typed, normal):
    assert roll(typed).expression == normal


@pytest.mark.parametrize(
    ("typed", "position", "remedy"),
    [
        ("", 0, "2d6"),
        ("# only words", 0, "2d6"),
        ("1d20 +", 6, "stops too soon"),
        ("1d20 + 5 banana", 9, "banana"),
        ("1d20 damage", 5, "damage"),
        ("1d20 5", 5, "operator"),
        ("1d20+5 d4", 7, "count must touch"),
        ("(1d4)d6", 5, "count must be a number"),
        ("4d6k3", 3, "kh3"),
        ("4d6d1", 3, "dl1"),
        ("2d6r1", 3, "ro1 to reroll once, or rr1"),
        ("2d6r<3", 3, "rr<=3"),
        ("5d10>7", 4, "cs>=7"),
        ("1d20+5>=15", 6, "DC"),
        ("2d6x", 3, "!"),
        ("2d", 1, "size"),
        ("1.5*d6", 1, "whole numbers"),
        ("1,000", 1, "whole numbers"),
        ("(1+2", 4, "never closed"),
        ("1+2)", 3, "closes nothing"),
        ("d6[fire", 2, "never closed"),
        ("d6[]", 2, "empty"),
        ("d6[a][b]", 5, "one label"),
        ("max(d6)", 3, "two or more"),
        ("max 3", 0, "brackets"),
        ("2d6ro", 3, "ro1"),
        ("2d6min", 3, "min2"),
        ("4d6kh>3", 3, "plain number"),
        ("4d6kh3ro1", 6, "rerolls first"),
        ("2d6ro1ro2", 6, "ro<=2"),
        ("d6min5max2", 6, "Swap"),
        ("1d1!", 0, "Every face"),
        ("2+1d4rr<=4", 2, "Every face"),
        ("1d4ro>0", 0, "Every face"),
        ("1d0", 0, "sides"),
        ("1d6/0", 3, "zero"),
        ("5000000000d8", 0, "10,000 dice"),
        ("6000d6+6000d6", 7, "10,000 dice"),
        ("d1000001", 0, "1,000,000 sides"),
        ("10000d1000rr>1", 0, "reroll fewer"),
        ("9" * 30, 0, "smaller"),
        ("(" * 51 + "1" + ")" * 51, 50, "50 deep"),
    ],
)
@pytest.mark.parametrize("read", [roll, odds])
def test_mistakes_name_the_place_and_the_remedy(read, typed, position, remedy):
    with pytest.raises(RollwrightError) as refusal:
        read(typed)
    assert refusal.value.position == position
    assert remedy in str(refusal.value)


def test_the_caret_stands_under_the_mistake():
    with pytest.raises(RollwrightError) as refusal:
        roll("1+" * 100 + "oops")
    _, excerpt, caret = str(refusal.value).splitlines()
    assert excerpt[caret.index("^") :] == "oops"


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1+" * 499 + "11", 510),
        ("1*" * 499 + "7", 7),
        ("-" * 999 + "1", -1),
        ("-(1*" * 50 + "2" + ")[a]" * 50, 2),
        ("max(0," * 50 + "3" + ")" * 50, 3),
    ],
)
def test_the_longest_and_deepest_expressions_work(text, total):
    assert str(roll(text)).endswith(f" = {total}")
    assert odds(text).mean == total


def test_what_is_past_the_limits_is_refused():
    with pytest.raises(LimitError, match="1,000 characters"):
        roll("1+" * 500 + "1")
    for read in (roll, odds):
        with pytest.raises(LimitError, match="products"):
            read("(d2+999999)*9999999")
    with pytest.raises(LimitError, match="dice"):
        roll("(@n)d6", variables={"n": 10_001})


def test_a_variable_needs_a_value():
    with pytest.raises(UnknownNameError, match="@size has no value"):
        roll("d(@size)")
    with pytest.raises(UnknownNameError, match="Use @level"):
        odds("@levle", variables={"level": 1})
    with pytest.raises(RollwrightError, match="whole number"):
        roll("@half", variables={"half": 0.5})


def test_a_negative_variable_keeps_its_label():
    assert roll("1d1 + @Dex", variables={"dex": -2}).expression == "1d1 - 2[dex]"


def assert_stable(first, **given):
    again = roll(first.expression, faces=[die.face for die in first.dice], **given)
    assert (again.expression, again.working) == (first.expression, first.working)
    assert again.total == first.total


@settings(max_examples=200)
@given(expressions(2, 4, leaves=5), st.integers(0, 99))
def test_parse_print_parse_is_stable(expression, seed):
    assert_stable(roll(expression.text, seed=seed))


@settings(max_examples=1500)
@given(st.one_of(st.text(max_size=20), st.lists(st.sampled_from(PIECES), max_size=9).map("".join)))
def test_any_text_rolls_or_raises_our_own_error(text):
    try:
        result = roll(text, seed=1, variables={"n": 2})
    except RollwrightError as error:
        assert str(error)  # noqa: PT017 - either outcome is right
    else:
        assert_stable(result)
