"""Fits a typed-by-hand document to a model, and gathers every problem on the way.

msgspec alone stops at the first problem and wants keys spelled exactly, so this walks the
same type definitions itself.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin

from msgspec import Meta, Struct
from msgspec.structs import FieldInfo, fields

from rollwright.errors import (
    FileError,
    LimitError,
    NotAllowedError,
    RollwrightError,
    listed,
    quoted,
)
from rollwright.values.names import LONGEST_NAME, key, unknown_name
from rollwright.values.numbers import whole_number

FORMAT = 1
"""The version of the sheet and ruleset formats."""

Count: TypeAlias = Annotated[int, Meta(ge=0, le=1_000)]
Level: TypeAlias = Annotated[int, Meta(ge=1, le=1_000)]
Found = TypeVar("Found")
Model = TypeVar("Model", bound=Struct)

_MOST_PROBLEMS = 50
_LARGEST = 1_000_000
_UNREADABLE: Any = object()


class Problems:
    """What is wrong with one file."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._found: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._found)

    def within(self, *sections: str) -> bool:
        """Whether these sections have a problem, so that what rests on them cannot be judged."""
        return any(key(re.split("[.: ]", problem)[0]) in sections for problem in self._found)

    def add(self, where: str, problem: str) -> None:
        self._found.append(f"{where}: {problem}" if where else problem)
        if len(self._found) == _MOST_PROBLEMS:
            self._found[-1] += " (Reading stopped here.)"
            self.refuse()

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Note a refusal inside the block as a problem, and carry on after the block."""
        try:
            yield
        except RollwrightError as error:
            if isinstance(error, FileError) and error.file == self._file:
                raise
            self.add(where, str(error).replace("\n", "\n    "))

    def each(
        self, where: str, names: Iterable[str], find: Callable[[str], Found]
    ) -> tuple[Found, ...]:
        """What `find` makes of each name. The names that it refuses become problems."""
        found = []
        for name in names:
            with self.at(where):
                found.append(find(name))
        return tuple(found)

    def refuse(self) -> None:
        """Raise if anything is wrong."""
        if self._found:
            raise self.error()

    def error(self) -> FileError:
        return FileError(self._file, self._found)


def read(model: type[Model], document: dict[str, Any], problems: Problems) -> Model:
    """The document as a `model`, whose fields all have defaults for what cannot be read."""
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        problems.add("format", f"It is for a newer Rollwright (format {version}). Upgrade first.")
        problems.refuse()
    result: Model = _Reader(model, problems).struct(model, document, "")
    return result


class _Reader:
    def __init__(self, root: type[Struct], problems: Problems) -> None:
        self._problems = problems
        self._top_keys = _fields(root)

    def value(self, kind: Any, raw: object, where: str) -> Any:
        try:
            return self._converted(kind, raw, where)
        except (NotAllowedError, LimitError) as error:
            self._complain(where, str(error))
            return _UNREADABLE

    def _converted(self, kind: Any, raw: object, where: str) -> Any:
        if kind is str:
            return _text(raw)
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated and not isinstance(arguments[1], Meta):
            return self._converted(arguments[0], raw, where)
        if origin in (UnionType, Union):
            wanted, *text = (argument for argument in arguments if argument is not NoneType)
            is_text = text and isinstance(raw, str) and whole_number(raw) is None
            return self._converted(str if is_text else wanted, raw, where)
        if origin is tuple:
            entries = raw if isinstance(raw, list | tuple) else [raw]
            numbered = get_origin(arguments[0]) is None and issubclass(arguments[0], Struct)
            values = (
                self.value(arguments[0], entry, f"{where} {place}" if numbered else where)
                for place, entry in enumerate(entries, start=1)
            )
            return tuple(value for value in values if value is not _UNREADABLE)
        if origin is dict:
            pairs = (
                (name, self.value(arguments[1], entry, path))
                for name, entry, path in self._entries(raw, where)
            )
            return {name: value for name, value in pairs if value is not _UNREADABLE}
        if origin is None and issubclass(kind, Struct):
            return self.struct(kind, raw, where)
        return _simple(kind, raw)

    def struct(self, model: type[Struct], raw: object, where: str) -> Any:
        known = _fields(model)
        if not isinstance(raw, dict):
            raise _mismatch(raw, f"a table, as in {{ {model.__struct_fields__[0]} = ... }}")
        values = {}
        for name, entry, path in self._entries(raw, where):
            if field := known.get(key(name)):
                values[field.name] = self.value(field.type, entry, path)
            else:
                names = [field.name for field in known.values()]
                self._complain(
                    path, _misplaced(name, known) or str(unknown_name("key", name, names))
                )
        required = [field.name for field in known.values() if field.required]
        if missing := [name for name in required if name not in values]:
            raise NotAllowedError(f"Something is missing. Add {listed(missing)}.")
        values = {name: value for name, value in values.items() if value is not _UNREADABLE}
        return model(**values) if values.keys() >= set(required) else _UNREADABLE

    def _entries(self, raw: object, where: str) -> Iterator[tuple[str, object, str]]:
        """Each name of a table, with its value and its path."""
        if not isinstance(raw, dict):
            raise _mismatch(raw, "a table of name = value pairs")
        seen: dict[str, str] = {}
        for name, entry in raw.items():
            path = f"{where}.{name}" if where else name
            if not key(name) or len(name) > LONGEST_NAME:
                self._problems.add(
                    where, f"{quoted(name)} is no name. Use 1 to {LONGEST_NAME} characters."
                )
            elif (first := seen.setdefault(key(name), name)) != name:
                self._problems.add(path, f"This repeats {quoted(first)}. Keep one of the two.")
            else:
                yield name, entry, path

    def _complain(self, where: str, problem: str) -> None:
        table, _, name = where.rpartition(".")
        if table and key(name) in self._top_keys and key(name) not in ("points", "tiers"):
            problem += f" If {name} is not part of [{table}], move it above the first [table]."
        self._problems.add(where, problem)


@cache
def _fields(model: type[Struct]) -> dict[str, FieldInfo]:
    return {key(field.name): field for field in fields(model)}


def _misplaced(name: str, known: dict[str, FieldInfo]) -> str | None:
    """The remedy for a key that belongs in one of the tables beside it."""
    for field in known.values():
        if isinstance(field.default, Struct) and key(name) in _fields(type(field.default)):
            return f"This does not belong here. Put it under [{field.name}]."
    return None


def _simple(kind: Any, raw: object) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return _choice(raw, {key(choice): choice for choice in arguments})
    if kind is bool:
        return raw if isinstance(raw, bool) else _choice(raw, {"true": True, "false": False})
    lowest, highest = (arguments[1].ge, arguments[1].le) if arguments else (-_LARGEST, _LARGEST)
    number = whole_number(raw) if isinstance(raw, str) else raw
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    if type(number) is not int:
        raise _mismatch(raw, "a whole number")
    if not lowest <= number <= highest:
        bound = f"{lowest:,} or more" if number < lowest else f"{highest:,} or less"
        raise LimitError(f"This is out of range. Use {bound}.")
    return number


def _text(raw: object) -> str:
    if not isinstance(raw, str):
        raise _mismatch(raw, "text in quotes")
    return raw.strip()


def _choice(raw: object, choices: dict[str, object]) -> object:
    if not isinstance(raw, str) or key(raw) not in choices:
        raise _mismatch(raw, listed((str(choice).lower() for choice in choices.values()), "or"))
    return choices[key(raw)]


def _mismatch(raw: object, wanted: str) -> NotAllowedError:
    if isinstance(raw, str):
        found = quoted(raw)
    elif isinstance(raw, list | dict):
        found = "A list" if isinstance(raw, list) else "A table"
    else:
        found = "This number" if type(raw) is int else str(raw).lower()
    return NotAllowedError(f"{found} does not fit here. Write {wanted}.")
