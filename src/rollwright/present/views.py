"""Picks the wording and the JSON for any result, by its type."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, Generic, TypeVar, get_origin

from msgspec import Struct, to_builtins
from msgspec.structs import asdict, replace

from rollwright.arguments import alternatives, checked
from rollwright.errors import NotAllowedError
from rollwright.present.formats.text import Screen, as_text
from rollwright.present.report import Report

Shown = TypeVar("Shown")
Function = TypeVar("Function", bound=Callable[..., Any])


class Views(Generic[Shown]):
    """A function for each type of result. Their modules load in turn, until one has the type."""

    def __init__(self, package: str, modules: str) -> None:
        self._modules = [f"rollwright.present.{package}.{name}" for name in modules.split()]
        self._functions: dict[type, Callable[[Any], Shown]] = {}

    def add(self, function: Function) -> Function:
        """Use it for the type of its first argument, or for each in a union that has none yet."""
        hint = next(iter(function.__annotations__.values()))
        for kind in alternatives(hint):
            self._functions.setdefault(get_origin(kind) or kind, function)
        return function

    def find(self, kind: type) -> Callable[[Any], Shown] | None:
        for module in self._modules:
            if kind not in self._functions:
                import_module(module)
        return self._functions.get(kind)

    def __call__(self, result: object) -> Shown:
        if function := self.find(type(result)):
            return function(result)
        raise NotAllowedError("This is not a whole result. Pass what one command would show.")


# What needs no campaign comes first, so that a check from a file does not wait for the rest.
report_of: Views[Report] = Views(
    "wording",
    "rolls checks odds contests groups sheets forecasts rulesets comparisons "
    "party requests projects log links sheet_changes rule_changes imports arrivals "
    "purses planning",
)
json_of: Views[Struct] = Views(
    "json",
    "dice checks sheets forecasts rulesets comparisons "
    "party projects log table imports arrivals planning",
)


def to_json(result: object) -> dict[str, Any]:
    """What `--json` prints for this `result`, as plain data. A plain list gives its `items`."""
    if (items := _items(result)) is not None:
        return {"items": [*map(to_json, items)]}
    data: dict[str, Any] = to_builtins(json_of(result))
    return data


def to_json_in_parts(result: object) -> dict[str, Any]:
    """As `to_json`, but each list is an iterator, whose items are not yet plain data."""
    if (items := _items(result)) is not None:
        return {"items": map(to_json, items)}
    shape = json_of(result)
    lists = {name: value for name, value in asdict(shape).items() if isinstance(value, list)}
    data: dict[str, Any] = to_builtins(replace(shape, **{name: [] for name in lists}))
    return data | {name: iter(value) for name, value in lists.items() if value}


@checked
def describe(result: object, *, width: int = 80) -> str:
    """What the command line prints for this `result`, as plain text no more than `width` wide."""
    return as_text(_report(result), Screen(width))


def to_html(result: object) -> str:
    """The same for a `result` as `describe`, in HTML. Notebooks show results with it."""
    from rollwright.present.formats.html import for_notebook

    return for_notebook(_report(result))


def _items(result: object) -> list[object] | None:
    """A list of the caller's own has no type to go by, so each item is shown for itself."""
    is_plain = type(result) in (list, tuple) or isinstance(result, Iterator)
    return [*result] if is_plain else None  # type: ignore[misc]


def _report(result: object) -> Report:
    if (items := _items(result)) is None:
        return report_of(result)
    whole: Report = []
    heading = None
    for first, *rest in filter(None, map(_report, items)):  # neighbours share a heading
        whole += rest if rest and first == heading else [first, *rest]
        heading = first
    return whole
