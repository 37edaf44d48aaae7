"""The parts of a Foundry dnd5e actor that bear on a check. All else in the file is passed over."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

Data = dict[str, Any]

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")


def at(data: object, path: str) -> Any:
    """What lies at a dotted path, or None. Each version has moved or retyped some of them."""
    for name in path.split("."):
        data = data.get(name) if isinstance(data, dict) else None
    return data


def entries(data: object) -> list[Any]:
    """The members of what one version keeps as a list, and another as an object."""
    return [*data.values()] if isinstance(data, dict) else data if isinstance(data, list) else []


class EffectChange(Struct):
    key: str | None = ""
    value: Any = ""
    mode: int = 2
    type: str = ""
    """From Foundry 14, a mode is named."""
    priority: float | None = None

    @property
    def how(self) -> str:
        return self.type or (_MODES[self.mode] if 0 <= self.mode < len(_MODES) else "custom")

    @property
    def turn(self) -> float:
        usual = 10 * _MODES.index(self.how) if self.how in _MODES else 20
        return usual if self.priority is None else self.priority


class _EffectData(Struct):
    changes: list[EffectChange] = []


class ActiveEffect(Struct):
    name: str | None = ""
    label: str | None = ""
    type: str = ""
    origin: str | None = ""
    transfer: bool = False
    disabled: bool = False
    duration: Data | None = None
    statuses: list[str] = []
    changes: list[EffectChange] = []
    system: _EffectData = field(default_factory=_EffectData)

    @property
    def title(self) -> str:
        return self.name or self.label or ""

    @property
    def is_passing(self) -> bool:
        lengths = (at(self.duration, unit) for unit in ("seconds", "rounds", "turns", "value"))
        return any(lengths) or bool(self.statuses)


class _Document(Struct):
    name: str | None = ""
    type: str = ""
    id: str | None = field(default=None, name="_id")
    system: Data | None = None
    data: Data | None = None
    effects: list[ActiveEffect] = []

    @property
    def values(self) -> Data:
        return self.system or self.data or {}


class ActorItem(_Document):
    def __getitem__(self, path: str) -> Any:
        return at(self.values, path)

    @property
    def is_attuned(self) -> bool:
        """Or needs no attuning. In older versions, 1 stands for "required" and 2 for "attuned"."""
        return self["attunement"] not in (1, "1", "required") or self["attuned"] is True

    @property
    def is_in_use(self) -> bool:
        return self["equipped"] is not False and self.is_attuned

    def taught(self) -> Iterator[str]:
        """Keys such as `skills:ste` or `tool:art:smith`, where the item recorded its choices."""
        for step in entries(self["advancement"]):
            if at(step, "type") == "Trait" and at(step, "configuration.mode") != "expertise":
                yield from map(str, entries(at(step, "value.chosen")))
        yield from (f"skills:{each}" for each in entries(self["skills.value"]))


class FoundryActor(_Document):
    items: list[ActorItem] = []
    flags: Data | None = None

    def of_type(self, *kinds: str) -> list[ActorItem]:
        return [each for each in self.items if each.type in kinds]
