"""Coverage-guided fuzzing: python fuzz/parsers.py notation|money|spans -max_total_time=60

It needs atheris. Any error but a refusal is a finding, as is text that does not read back the same.
"""

import sys
from contextlib import contextmanager, suppress

import atheris

with atheris.instrument_imports(include=["rollwright"]):
    from rollwright import RollwrightError, odds, roll
    from rollwright.dice.parser import parse
    from rollwright.dice.rolling import roll_tree
    from rollwright.dice.sources import source_for
    from rollwright.values.money import copper, money_text
    from rollwright.values.spans import minutes, span_text

# Coverage cannot see inside a regular expression, so most bytes stand for a whole word.
WORDS = [
    *"0123456789 +-*/(),.!<=>#[]@%'−×",
    *("d", "d6", "d20", "dF", "kh", "kl", "dh", "dl", "ro", "rr", "e", "!!", "cs", "min", "max"),
    *("min(", "max(", "000", "999", "@n", "(@n)", "gp", "sp", "cp", "pp", "gold", " and "),
    *("/r ", "!r ", "[[", "]]", "{", "}", "floor(", "ceil(", "//", " adv", " dis", "k", "cf"),
    *("h", "w", "days", "weeks", "month", "year", "daily"),
]


def notation(text):
    rolled = roll(text, seed=1, variables={"n": 2})
    with refusal_is_a_fault():
        # Read as if stored, since a variable's value can leave a condition with no face to match.
        tree = parse(rolled.expression)[0] if len(rolled.expression) <= 1000 else None
    again = rolled if tree is None else roll_tree(tree, source_for(1, None))
    assert (again.total, again.expression) == (rolled.total, rolled.expression)
    if len(rolled.dice) < 12 and all(die.sides <= 100 for die in rolled.dice):
        assert odds(text, variables={"n": 2}).chance(rolled.total) > 0


def money(text):
    amount = copper(text)
    with refusal_is_a_fault():
        assert copper(money_text(amount)) == amount >= 0


def spans(text):
    span = minutes(text)
    with refusal_is_a_fault():
        assert minutes(span_text(span)) == span >= 0


@contextmanager
def refusal_is_a_fault():
    try:
        yield
    except RollwrightError as error:
        raise AssertionError("our own text was refused") from error


def try_one(data):
    text = "".join(WORDS[byte % len(WORDS)] if byte < 224 else chr(byte**2) for byte in data)
    for each in (text, data.decode(errors="surrogateescape")):
        with suppress(RollwrightError):
            target(each)


target = {"notation": notation, "money": money, "spans": spans}[sys.argv.pop(1)]
atheris.Setup([*sys.argv, "-timeout=10", "-rss_limit_mb=2048"], try_one)
atheris.Fuzz()
