"""What an effect does, in words."""

from rollwright.errors import counted, listed
from rollwright.rules.effects import Effect


def effect_text(effect: Effect) -> str:
    changes = [
        effect.bonus and f"Bonus Die {effect.bonus}",
        effect.malus and f"Malus Die {effect.malus}",
        effect.plus and (effect.plus if effect.plus[0] in "+-" else f"+{effect.plus}"),
        "advantage" if effect.advantage else "",
        "disadvantage" if effect.disadvantage else "",
    ]
    rolls = [*(f"{kind} rolls" for kind in effect.kinds), *effect.skills] or ["every roll"]
    lasts = "until removed" if effect.uses is None else f"for {counted(effect.uses, 'use')}"
    return f"{listed(filter(None, changes))} on {listed(rolls)}, {lasts}"
