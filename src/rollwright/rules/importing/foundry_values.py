"""An actor's values as Foundry works them out: what is stored, and then its active effects."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from math import isfinite

from msgspec import Struct

from rollwright.errors import NotAllowedError, quoted
from rollwright.rules.importing.description import BY_HAND, Description, plain_name
from rollwright.rules.importing.foundry_shape import ActiveEffect, ActorItem, FoundryActor, at

_STORED = ("abilities", "skills", "tools", "bonuses.abilities", "attributes.init")
_DEEPEST = 5
_ROOT = re.compile(r"^(system|data)\.")
_OF_A_MODULE = re.compile(
    r"flags\.midi-qol\.((dis)?advantage|fail|optional|min|max|magicResistance)"
    r"(?!.*(attack|damage))"
)
_OF_A_CHECK = re.compile(rf"({'|'.join(map(re.escape, _STORED))})\.|flags\.dnd5e\.")
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "add": float.__add__,
    "multiply": float.__mul__,
    "upgrade": max,
    "downgrade": min,
    "override": lambda _, new: new,
}


class _Step(Struct, frozen=True):
    """One thing that sets a value, or changes it."""

    source: str
    how: str
    text: str

    @property
    def number(self) -> float | None:
        try:
            number = float({"true": "1", "false": "0"}.get(self.text.lower(), self.text))
        except ValueError:
            return None
        return number if isfinite(number) and abs(number) <= 1_000 else None


class ActorValues:
    """Each path, such as `skills.ste.value`, with the steps that lead to its value."""

    def __init__(self, actor: FoundryActor, description: Description) -> None:
        self._left_out = description.left_out
        self.steps: defaultdict[str, list[_Step]] = defaultdict(list)
        stored = [(path, at(actor.values, path)) for path in _STORED]
        for path, data in (*stored, ("flags.dnd5e", at(actor.flags, "dnd5e"))):
            for whole, text in _leaves(path, data):
                self.steps[whole].append(_Step(BY_HAND, "override", text))
        changes = [
            (plain_name(source) or "An effect", is_passing, change)
            for source, effect, is_passing in _live_effects(actor)
            for change in effect.changes or effect.system.changes
        ]
        for source, is_passing, change in sorted(changes, key=lambda each: each[2].turn):
            path = _ROOT.sub("", (change.key or "").strip())
            if _OF_A_MODULE.match(path):
                self._left_out.append(f"{source}, in part: it needs Foundry's midi-qol module.")
            elif _OF_A_CHECK.match(path) and is_passing:
                self._left_out.append(f"{source}: it lasts only a while. Add it as an effect.")
            elif _OF_A_CHECK.match(path):
                self.steps[path].append(_Step(source, change.how, str(change.value).strip()))

    def standing(self, path: str) -> list[_Step]:
        """The steps that no later one overrides."""
        steps = self.steps.get(path, [])
        overrides = (place for place, each in enumerate(steps) if each.how == "override")
        return steps[max(overrides, default=0) :]

    def number(self, path: str, value: float = 0) -> float:
        for step in self.steps.get(path, []):
            if step.number is not None and step.how in _ARITHMETIC:
                value = _ARITHMETIC[step.how](float(value), step.number)
            elif step.source == BY_HAND:
                raise NotAllowedError(
                    f"Its {path} is {quoted(step.text)}, which is no number. Export it again."
                )
            else:
                self._left_out.append(
                    f"{step.source}, on {plain_name(path)}: it is the formula {quoted(step.text)}."
                )
        return max(-1_000, min(value, 1_000))

    def flag(self, name: str) -> str | None:
        """What switches a flag on, if anything does."""
        steps = self.standing(f"flags.dnd5e.{name}")
        return next((each.source for each in reversed(steps) if each.number), None)

    def text(self, path: str) -> str:
        return next((each.text for each in reversed(self.steps.get(path, []))), "")


def _leaves(path: str, data: object) -> Iterator[tuple[str, str]]:
    if isinstance(data, dict) and path.count(".") < _DEEPEST:
        for name, inner in data.items():
            yield from _leaves(f"{path}.{name}", inner)
    elif isinstance(data, str | int | float) and (text := str(data).strip()):
        yield path, text


def _live_effects(actor: FoundryActor) -> Iterator[tuple[str, ActiveEffect, bool]]:
    """Each with its source, and whether it lasts only a while.

    Before dnd5e 3, the actor also holds a copy of an item's effect, and only that one counts.
    """
    items = {each.id: each for each in actor.items}
    copies = set[tuple[str | None, object]]()
    held: list[tuple[ActorItem | None, ActiveEffect]] = []
    for effect in actor.effects:
        item_id = (effect.origin or "").rpartition("Item.")[2]
        copies |= {(item_id, effect.title), (item_id, repr(effect.changes))}
        held.append((items.get(item_id) if item_id else None, effect))
    held += [
        (item, effect)
        for item in actor.items
        for effect in item.effects
        if effect.transfer and effect.type != "enchantment"
        if not item.id
        or copies.isdisjoint([(item.id, effect.title), (item.id, repr(effect.changes))])
    ]
    for item, effect in held:
        if not effect.disabled and (item is None or item.is_in_use):
            is_worn = item is not None and item.type not in ("feat", "spell", "consumable")
            yield (item and item.name) or effect.title, effect, effect.is_passing and not is_worn
