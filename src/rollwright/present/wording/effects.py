"""What an effect does, in words."""

from rollwright.errors import counted, listed
from rollwright.rules.effects import Effect
from rollwright.rules.modifiers import DieModifiers, Modifiers
from rollwright.values.names import many


def effect_text(effect: Effect) -> str:
    rolls = [*(f"{kind} rolls" for kind in effect.kinds), *effect.skills] or ["every roll"]
    if effect.kinds and effect.skills and effect.match == "both":
        rolls = [f"{listed(effect.kinds)} rolls with {listed(effect.skills, 'or')}"]
    lasts = "until removed" if effect.uses is None else f"for {counted(effect.uses, 'use')}"
    return f"{modifiers_text(effect)} on {listed(rolls)}, {lasts}"


def modifiers_text(given: DieModifiers) -> str:
    """`Bonus Die d4, +2 and advantage`, or nothing."""
    changes = []
    if isinstance(given, Modifiers):
        added = filter(None, map(str.strip, many(given.plus)))
        changes += [f"Bonus Die {die}" for die in many(given.bonus) if die]
        changes += [f"Malus Die {die}" for die in many(given.malus) if die]
        changes += [text if text[0] in "+-" else f"+{text}" for text in added]
    changes += ["advantage"] * given.advantage + ["disadvantage"] * given.disadvantage
    return listed(changes) if changes else ""
