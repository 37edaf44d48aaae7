"""Generated dice expressions. Each comes with the same roll built in icepool's own terms."""

import operator
from typing import NamedTuple

import icepool
from hypothesis import assume, strategies as st

COMPARISONS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
SELECTIONS = {
    "kh": lambda dice, n: dice[max(len(dice) - n, 0) :],
    "kl": lambda dice, n: dice[:n],
    "dh": lambda dice, n: dice[: max(len(dice) - n, 0)],
    "dl": lambda dice, n: dice[n:],
}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


class Expression(NamedTuple):
    text: str
    oracle: icepool.Die

    def __repr__(self):
        return repr(self.text)


def condition_on(draw, faces, most):
    """A condition that matches at least one of the faces, and at most `most` of them."""
    symbol, value = draw(
        st.sampled_from(
            [
                (symbol, value)
                for value in faces
                for symbol, compare in COMPARISONS.items()
                if 0 < sum(compare(face, value) for face in faces) <= most
            ]
        )
    )
    return f"{symbol}{value}", lambda face: COMPARISONS[symbol](face, value)


def some_faces(draw, faces):
    text, matches = condition_on(draw, faces, len(faces) - 1)
    return text, [*filter(matches, faces)]


def sometimes(draw):
    return draw(st.integers(0, 2)) == 2


def exploded(die, exploding, worth):
    """What one die and the twenty that it may explode into are worth together."""
    chain = 0
    for _ in range(21):
        outcomes = [worth(face) + (chain if face in exploding else 0) for face in die]
        chain = icepool.Die(outcomes, times=die.quantities())
    return chain


@st.composite
def pools(draw, most_dice, most_sides, rerolls, explosions):
    count = draw(st.integers(0, most_dice))
    size = draw(st.sampled_from([*range(1, most_sides + 1), "F"]))
    faces = [-1, 0, 1] if size == "F" else [*range(1, size + 1)]
    text, die = f"{count}d{size}", icepool.Die(faces)
    if size != 1 and sometimes(draw):
        kind, (condition, matching) = draw(st.sampled_from(rerolls)), some_faces(draw, faces)
        text += kind + condition
        die = die.reroll(matching, depth=1 if kind == "ro" else "inf")
    explosion, exploding = "", []
    if explosions and size != 1 and sometimes(draw):
        explosion = draw(st.sampled_from(["!", "!!"]))
        condition, exploding = some_faces(draw, faces)
        text += explosion + condition
    low, high = -1000, 1000
    if sometimes(draw):
        low = draw(st.integers(0, 3))
        text += f"min{low}"
    if sometimes(draw):
        high = draw(st.integers(max(low, 0), 7))
        text += f"max{high}"
    selection = st.tuples(st.sampled_from([*SELECTIONS]), st.integers(0, count + 1))
    selections = draw(st.lists(selection, max_size=0 if explosion == "!" else 2))
    text += "".join(f"{kind}{n}" for kind, n in selections)

    def clamp(value):
        return min(max(value, low), high)

    shown = [*map(clamp, faces)]
    condition, matches = condition_on(draw, shown, len(shown)) if sometimes(draw) else ("", None)
    text += condition and f"cs{condition}"

    def score(value):
        return int(matches(clamp(value))) if matches else clamp(value)

    def total(dice):
        for kind, n in selections:
            dice = SELECTIONS[kind](dice, n)
        return sum(map(score, dice))

    if explosion == "!":
        return Expression(text, count @ exploded(die, exploding, score))
    one = exploded(die, exploding, int) if explosion else die
    if not selections or not count:
        return Expression(text, count @ one.map(score))
    assume(len(one) ** count < 20_000)
    return Expression(text, one.pool(count).expand().map(total, star=False))


@st.composite
def combined(draw, parts):
    left, right = draw(parts), draw(parts)
    assume(len(left.oracle) * len(right.oracle) < 5_000)
    how = draw(st.sampled_from([*ARITHMETIC, "min", "max", "minus", "label"]))
    if how == "minus":
        return Expression(f"-({left.text})", -left.oracle)
    if how == "label":
        return Expression(f"({left.text})[fire]", left.oracle)
    if how in ("min", "max"):
        pick = icepool.lowest if how == "min" else icepool.highest
        return Expression(f"{how}({left.text}, {right.text})", pick(left.oracle, right.oracle))
    assume(how != "/" or right.oracle.quantity(0) == 0)
    divisor = icepool.Die({total: ways for total, ways in right.oracle.items() if ways})
    return Expression(f"({left.text}){how}({right.text})", ARITHMETIC[how](left.oracle, divisor))


def expressions(most_dice, most_sides, *, rerolls=("ro", "rr"), explosions=True, leaves=3):
    numbers = st.integers(-4, 9).map(lambda number: Expression(str(number), icepool.Die([number])))
    dice = pools(most_dice, most_sides, rerolls, explosions)
    return st.recursive(st.one_of(dice, dice, numbers), combined, max_leaves=leaves)
