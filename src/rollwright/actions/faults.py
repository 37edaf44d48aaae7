"""Relates a refusal to the action that met it, since shared code knows nothing of its fields."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict, replace

from rollwright.arguments import Arguments, ForPlayers, arguments_of
from rollwright.errors import RollwrightError, quoted
from rollwright.remedies import Remedy


def relate(error: RollwrightError, action: Arguments) -> None:
    """Keep only the remedies that this action can follow, and find the field at fault."""
    given = [*_values_in(action)]
    own = {path.rpartition(".")[2] for path, _ in given}
    error.remedies = tuple(
        replace(each, gm=False) if _is_open_to_players(each, action) else each
        for each in error.remedies
        if all(c.action or c.field in own for c in each.controls)
    )
    cited = [path for path, value in given if isinstance(value, str) and _cites(error, value)]
    advised = [c.field for each in error.remedies for c in each.controls if not c.action]
    error.field = next(filter(None, [error.field, *cited, *advised]), None)


def _is_open_to_players(remedy: Remedy, action: Arguments) -> bool:
    """A field that is usually the GM's can be anyone's in this action."""
    theirs = [k for k, v in arguments_of(type(action)).items() if isinstance(v.about, ForPlayers)]
    return bool(remedy.controls) and all(
        not c.action and c.field in theirs for c in remedy.controls
    )


def _cites(error: RollwrightError, text: str) -> bool:
    return bool(text) and (text == error.expression or quoted(text) in error.cause)


def _values_in(value: object, path: str = "") -> Iterator[tuple[str, object]]:
    """Each value at any depth, with a path such as `opponents.0.plus`."""
    yield path, value
    if isinstance(value, Arguments):
        for name, part in asdict(value).items():
            yield from _values_in(part, f"{path}.{name}".lstrip("."))
    elif isinstance(value, list | tuple | Mapping):
        for place, item in enumerate(value.values() if isinstance(value, Mapping) else value):
            yield from _values_in(item, f"{path}.{place}" if isinstance(item, Arguments) else path)
