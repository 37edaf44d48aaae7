"""Describes the arguments that callers give, and refuses those of the wrong type."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, wraps
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    ParamSpec,
    TypeVar,
    Union,
    Unpack,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from rollwright.errors import ArgumentError, listed, quoted

Given = ParamSpec("Given")
Result = TypeVar("Result")
Copy = TypeVar("Copy", bound=Struct)

_WORDS = {bool: "True or False", int: "a whole number", float: "a number", str: "text"}


class About(Struct, frozen=True):
    """What a field is for. With no more than this, a player may not set it.

    Write it as an order, since a refusal puts "Only the GM can" before its first clause.
    """

    text: str = ""
    placeholder: str = ""
    """What stands for its value in a command's help, such as `SKILL`."""
    repeatable: bool = True
    """If it takes a list, whether a command's help offers to repeat it."""


class ForPlayers(About, frozen=True):
    """Players may set it too."""


class OwnCharacter(About, frozen=True):
    """Players may name only their own character here, and that is their default."""


class LocalOnly(About, frozen=True):
    """No link may set it, not even the GM's. It names a file, or holds a Python object."""


class Arguments(Struct, frozen=True, repr_omit_defaults=True):
    """A struct that callers fill in. Its fields are checked wherever it is handed over."""


class Argument(Struct, frozen=True):
    """One field of such a struct."""

    kinds: tuple[Any, ...]
    """The types that it takes."""
    about: About
    default: Any
    fits: Callable[[object], bool]
    plain: frozenset[type]
    """The types of which any value fits. Most arguments need no further look."""


@cache
def arguments_of(struct: type[Struct]) -> dict[str, Argument]:
    return {
        each.name: argument_for(
            each.type, each.default if each.default_factory is NODEFAULT else each.default_factory()
        )
        for each in fields(struct)
    }


def copied(kind: type[Copy], source: object, /, **changes: object) -> Copy:
    """A struct that takes each field from the source's attribute of that name, if it has one."""
    shared = (name for name in kind.__struct_fields__ if hasattr(source, name))
    return kind(**{name: getattr(source, name) for name in shared} | changes)


def refuse_wrong_types(given: Arguments) -> None:
    for name, argument in arguments_of(type(given)).items():
        if (value := getattr(given, name)) is not argument.default:
            _require(name, argument, value)


def checked(function: Callable[Given, Result]) -> Callable[Given, Result]:
    """Makes a function refuse an argument that goes against its type hint."""

    @wraps(function)
    def checking(*args: Given.args, **kwargs: Given.kwargs) -> Result:
        positions, known = _parameters(function)
        for place, value in enumerate(args):
            name = positions[min(place, len(positions) - 1)]  # the last may be a *list
            _require(name, known[name], value)
        for name, value in kwargs.items():
            if name not in known:
                raise ArgumentError(f"{function.__name__} has no `{name}`. Leave that out.")
            _require(name, known[name], value)
        return function(*args, **kwargs)

    return checking


def wrong_type(name: str, value: object, wanted: str) -> ArgumentError:
    found = (
        f"the text {quoted(value)}" if isinstance(value, str) else f"this {type(value).__name__}"
    )
    return ArgumentError(f"`{name}` cannot be {'None' if value is None else found}. Give {wanted}.")


def alternatives(hint: Any) -> tuple[Any, ...]:
    """The members of a union, or else the one type, without their annotations."""
    if get_origin(hint) is Annotated:
        return alternatives(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        return tuple(kind for member in get_args(hint) for kind in alternatives(member))
    return (hint,)


@cache
def _parameters(function: Callable[..., object]) -> tuple[list[str], dict[str, Argument]]:
    from inspect import signature  # slow to import

    parameters, hints = signature(function).parameters, get_type_hints(function)
    for hint in [each for each in hints.values() if get_origin(each) is Unpack]:
        hints |= get_type_hints(get_args(hint)[0])
    positions = [name for name, each in parameters.items() if each.kind <= each.VAR_POSITIONAL]
    return positions, {name: argument_for(hints.get(name, Any)) for name in (*hints, *positions)}


def argument_for(hint: Any, default: object = NODEFAULT) -> Argument:
    notes = [each for each in getattr(hint, "__metadata__", ()) if isinstance(each, About)]
    kinds = alternatives(hint)
    plain = frozenset(e for e in kinds if isinstance(e, type) and not issubclass(e, Arguments))
    return Argument(kinds, notes[-1] if notes else About(), default, _test(hint), plain)


def _require(name: str, argument: Argument, value: object) -> None:
    if type(value) in argument.plain or argument.fits(value):
        return
    for kind in argument.kinds if isinstance(value, list | tuple) else ():
        if get_origin(kind) in (Sequence, Iterable, tuple):
            for item in cast(Iterable[object], value):
                _require(f"{name}[...]", argument_for(get_args(kind)[0]), item)
    raise wrong_type(name, value, _wanted(argument.kinds))


def _test(hint: Any) -> Callable[[Any], bool]:
    kinds = alternatives(hint)
    if len(kinds) > 1:
        tests, plain = [*map(_test, kinds)], [each for each in (*_WORDS, NoneType) if each in kinds]
        return lambda value: type(value) in plain or any(test(value) for test in tests)
    kind, parts = get_origin(kinds[0]) or kinds[0], get_args(kinds[0])
    if kind is Literal:
        return lambda value: isinstance(value, str) and value in parts
    if kind is Mapping:
        keys, values = map(_test, parts)
        return lambda value: (
            isinstance(value, Mapping)
            and all(map(keys, value))
            and all(map(values, value.values()))
        )
    if kind in (Sequence, Iterable, tuple):
        item, whole = _test(parts[0]), Iterable if kind is Iterable else Collection
        return lambda value: (
            isinstance(value, whole)
            and not isinstance(value, str | bytes | Mapping)
            and (not isinstance(value, Collection) or all(map(item, value)))  # or it is used up
        )
    if kind is Any or not isinstance(kind, type):
        return lambda value: True
    return lambda value: _is_a(kind, value)


def _is_a(kind: type, value: object) -> bool:
    if isinstance(value, bool) or not isinstance(value, int | float if kind is float else kind):
        return type(value) is kind or kind is object
    if isinstance(value, Arguments):
        refuse_wrong_types(value)
    return True


def _wanted(kinds: Sequence[Any]) -> str:
    words: list[str] = []
    for kind in kinds:
        origin, parts = get_origin(kind) or kind, get_args(kind)
        if origin is Literal:
            words += map(quoted, parts)
        elif origin in (Sequence, Iterable, tuple, Mapping):
            holder, item = ("a mapping", parts[1]) if origin is Mapping else ("a list", parts[0])
            words.append(f"{holder} (each {_wanted(alternatives(item))})")
        elif origin is not NoneType:
            article = "an" if origin.__name__[0] in "AEIO" else "a"
            words.append(_WORDS.get(origin, f"{article} {origin.__name__}"))
    return listed(words, "or")
