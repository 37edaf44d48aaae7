"""What an effect does, in words."""

from collections.abc import Sequence

from rollwright.errors import counted, listed
from rollwright.rules.effects import Effect


def effect_text(effect: Effect) -> str:
    changes = changes_text(
        [effect.bonus], [effect.malus], [effect.plus], effect.advantage, effect.disadvantage
    )
    rolls = [*(f"{kind} rolls" for kind in effect.kinds), *effect.skills] or ["every roll"]
    if effect.kinds and effect.skills and effect.match == "both":
        rolls = [f"{listed(effect.kinds)} rolls with {listed(effect.skills, 'or')}"]
    lasts = "until removed" if effect.uses is None else f"for {counted(effect.uses, 'use')}"
    return f"{changes} on {listed(rolls)}, {lasts}"


def changes_text(
    bonus: Sequence[str],
    malus: Sequence[str],
    plus: Sequence[str],
    advantage: bool,
    disadvantage: bool,
) -> str:
    """`Bonus Die d4, +2 and advantage`, or nothing."""
    changes = [
        *(f"Bonus Die {die}" for die in bonus if die),
        *(f"Malus Die {die}" for die in malus if die),
        *(text if text[0] in "+-" else f"+{text}" for text in map(str.strip, plus) if text),
        *["advantage"] * advantage,
        *["disadvantage"] * disadvantage,
    ]
    return listed(changes) if changes else ""
