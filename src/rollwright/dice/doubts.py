"""Refuses well-formed dice that would not be the roll that their writer meant."""

import re

from msgspec.structs import replace

from rollwright.dice.dialects import CRITICALS, DIALECTS, EDGE, Dialect, readings
from rollwright.dice.limits import MOST_DICE, MOST_EXPLOSIONS, MOST_SIDES
from rollwright.dice.tree import Condition, Extreme, Node, Pool, VariablePool, walk
from rollwright.errors import NotationError, quoted
from rollwright.remedies import Remedy


def check_dice(node: Pool | VariablePool, written: str, dialect: Dialect) -> None:
    """Check one pool that has a condition, or several keeps and drops."""
    pool = node if isinstance(node, Pool) else _at_its_largest(node)
    if pool.counted:
        _check_count(pool, pool.counted, dialect)
    if pool.reroll:
        _check_condition(pool.reroll.name, pool.reroll.condition, pool, dialect)
    if pool.explosion and pool.explosion.condition:
        name = "!!" if pool.explosion.compounds else "!"
        _check_condition(name, pool.explosion.condition, pool, dialect)
    if dialect != "typed":
        _check_as_pasted(pool, written, dialect)


def check_notes(text: str, tree: Node, dialect: Dialect) -> None:
    """Check for a label or a comment that was meant to change the roll."""
    if "#" in text and (found := re.match(r"\s*([0-9]+)#\s*[0-9]*[dD][0-9%fF]", text)):
        raise NotationError(
            "# starts a comment, so this rolls no dice. Give only the dice.",
            Remedy(f"To repeat a roll, use {{roll_many(times={found[1]})}}."),
        ).pointing_at(text, found.end(1))
    lower = text.lower()
    if "adv" not in lower and "dis" not in lower:
        return  # nearly every note, so it is spared the search
    note = rf"[\[#]\s*{EDGE}\s*(?:\]|\Z)"
    if dialect == "avrae":  # it obeys the word wherever that stands
        note = rf"[\[#\s]{EDGE}(?![^\s\]])"
    if (found := re.search(note, text)) and _rolls_one_d20(tree):
        raise NotationError(
            "A label or a comment does not change the roll. To roll two d20s, put "
            f"{'dis' if found[1] else 'adv'} by itself after the last term. If this is only a "
            "note, use another word."
        ).pointing_at(text, found.start())


def _rolls_one_d20(tree: Node) -> bool:
    nodes = [*walk(tree)]
    d20s = sum(node.count for node in nodes if isinstance(node, Pool) and node.sides == 20)
    return d20s == 1 and not any(isinstance(node, Extreme) for node in nodes)


def _at_its_largest(node: VariablePool) -> Pool:
    """A condition that suits any value of the variables must be let through."""
    pool = node.pool
    return replace(
        pool,
        count=MOST_DICE if node.count else pool.count,
        sides=MOST_SIDES if node.sides else pool.sides,
    )


def _check_count(pool: Pool, counted: Condition, dialect: Dialect) -> None:
    if pool.sides == 20 and len(pool.kept_ranks(pool.count)) == 1:
        raise NotationError(
            f"cs counts dice, so this d20 would be worth only 0 or 1. {CRITICALS} "
            "To test the roll against a number, give that as a DC."
        )
    comparison, number = counted.comparison, counted.value
    totals = _totals_of_one_die(pool)
    if dialect == "tabletop" and comparison in ("=", "<", ">"):
        if comparison != "=":
            remedy = f"write cs{readings(comparison, number)[1]}"
        elif number in (totals[0], totals[-1]):
            remedy = f"write cs{'<=' if number == totals[0] else '>='}{number}"
        else:
            remedy = "type the dice with nothing around them"
        raise NotationError(f"cs {DIALECTS}. {CRITICALS} To count, as Foundry does, {remedy}.")
    if not counted.among(totals):
        raise NotationError(f"{_matches_nothing('cs', counted, totals)} {CRITICALS}")


def _totals_of_one_die(pool: Pool) -> range:
    """Bounds on what `cs` sees, which `!!`, `min` and `max` can take beyond the faces."""
    low, high = pool.lowest, pool.lowest + pool.sides - 1
    if pool.explosion and pool.explosion.compounds and (again := pool.exploding_faces):
        low += min(again[0], 0) * MOST_EXPLOSIONS
        high += max(again[-1], 0) * MOST_EXPLOSIONS
    return range(pool.clamp(low), pool.clamp(high) + 1)


def _check_condition(name: str, condition: Condition, pool: Pool, dialect: Dialect) -> None:
    low, high = condition.bounds
    if high < pool.lowest or low >= pool.lowest + pool.sides:
        raise NotationError(_matches_nothing(name, condition, pool.faces))
    if dialect == "tabletop" and condition.comparison in ("<", ">"):
        comparison, number = condition.comparison, condition.value
        including, excluding = readings(comparison, number)
        raise NotationError(
            f'"{name}{comparison}{number}" {DIALECTS}. Write {name}{including} to include '
            f"{number}, as Roll20 does, or {name}{excluding} to leave it out, as Foundry does."
        )


def _matches_nothing(name: str, condition: Condition, faces: range) -> str:
    comparison, number = condition.comparison, condition.value
    cause = f'"{name}{comparison}{number}" matches no face of this die'
    if number not in faces:
        return f"{cause}, so it has no use. Check the number and the size of the die."
    face = f"{name}{'=' if number < 0 else ''}{number}"
    return f"{cause}, since {comparison} leaves out {number} here. To match {number}, write {face}."


def _check_as_pasted(pool: Pool, written: str, dialect: Dialect) -> None:
    """Modifiers that we spell as another roller does, but that work differently there."""
    if pool.explosion and re.search(r"(?i)\se" if dialect == "avrae" else "(?i)e", written):
        raise NotationError(
            "In Dice Maiden, e explodes a die only once, which cannot be rolled here. "
            "For dice that keep exploding, write ! in its place."
        )
    kinds = sorted(selection.kind for selection in pool.selections)
    if len(kinds) > 1 and kinds != ["dh", "dl"]:
        problem = "Here each keep or drop chooses from the dice that the last one left"
    elif pool.reroll and pool.explosion:
        problem = "Here the dice that an explosion adds are rerolled too"
    else:
        return
    raise NotationError(
        f"{quoted(written)} {DIALECTS}. {problem}. If that is the roll you mean, type the dice "
        "with nothing around them. The other meanings cannot be rolled here."
    )
