"""What an effect does, in words."""

from rollwright.errors import counted, listed
from rollwright.rules.effects import Effect
from rollwright.rules.modifiers import DieModifiers, Modifiers
from rollwright.values.names import many


def feature_text(effect: Effect) -> str:
    if not effect.does_something:
        return "training"
    rolls = [*(f"{kind} rolls" for kind in effect.kinds), *effect.skills] or ["every roll"]
    if effect.kinds and effect.skills and effect.match == "both":
        rolls = [f"{listed(effect.kinds)} rolls with {listed(effect.skills, 'or')}"]
    when = f" when {effect.when}" if effect.when else ""
    return (
        f"{modifiers_text(effect)} on {listed(rolls)}{when}" + ", if they choose" * effect.optional
    )


def effect_text(effect: Effect) -> str:
    limits = [] if effect.uses is None else [f"for {counted(effect.uses, 'use')}"]
    limits += {None: [], "rest": ["until a rest"], "downtime": ["until downtime"]}[effect.until]
    return f"{feature_text(effect)}, {' or '.join(limits) or 'until removed'}"


def modifiers_text(given: DieModifiers) -> str:
    """`Bonus Die d4, +2 and advantage`, or nothing."""
    changes = []
    if isinstance(given, Modifiers):
        added = filter(None, (each.replace("@", "").strip() for each in many(given.plus)))
        changes += [f"Bonus Die {die}" for die in many(given.bonus) if die]
        changes += [f"Malus Die {die}" for die in many(given.malus) if die]
        changes += [text if text[0] in "+-" else f"+{text}" for text in added]
    if isinstance(given, Effect):
        low = "a 1" if given.reroll == 1 else f"{given.reroll} or less"
        changes += [f"a reroll of {low}"] * bool(given.reroll)
        changes += [f"a floor of {given.floor}"] * bool(given.floor)
        changes += [f"at least {given.top_up.replace('@', '')} from training"] * bool(given.top_up)
        changes += [f"{given.passive:+} to passive scores"] * bool(given.passive)
    changes += ["advantage"] * given.advantage + ["disadvantage"] * given.disadvantage
    return listed(changes) if changes else ""
