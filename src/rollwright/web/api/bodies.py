"""Reads an action from a request. A body is the part of the action that JSON can hold."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from operator import or_
from os import PathLike
from types import NoneType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from litestar import Request
from litestar.exceptions import ValidationException
from msgspec import NODEFAULT, DecodeError, Meta, Struct, convert, defstruct, json
from msgspec.structs import asdict, fields

from rollwright.arguments import Arguments, ForPlayers, LocalOnly, OwnCharacter, arguments_of

Built = TypeVar("Built", bound=Arguments)

_MOST_ITEMS, _MOST_FACES = 200, 1_000
_ORIGINALS: dict[type, type[Arguments]] = {}


@cache
def body_of(struct: type[Arguments]) -> type[Struct]:
    """A misspelt key is refused, or `"secert": true` would roll in the open."""
    keys: list[Any] = []
    for field in fields(struct):
        argument = arguments_of(struct)[field.name]
        if not isinstance(about := argument.about, LocalOnly):
            is_shared = "player" in getattr(struct, "open_to", ())
            is_gms = is_shared and not isinstance(about, ForPlayers | OwnCharacter)
            meaning = Meta(description=about.text + " GM only." * is_gms)
            optional = argument.default is NODEFAULT and NoneType in argument.kinds
            keys.append(
                (
                    field.name,
                    Annotated[_sendable(field.type), meaning],
                    None if optional else argument.default,
                )
            )
    body = defstruct(struct.__name__, keys, kw_only=True, forbid_unknown_fields=True)
    _ORIGINALS[body] = struct
    return body


async def read_action(request: Request[Any, Any, Any], kind: type[Built]) -> Built:
    body = body_of(kind)
    try:
        if request.method == "GET" or not body.__struct_fields__:
            sent = (
                (name, request.query_params.getall(name, [])) for name in body.__struct_fields__
            )
            query = {name: each if len(each) > 1 else each[0] for name, each in sent if each}
            given = convert(query, body, strict=False)
        else:
            given = json.decode(await request.body(), type=body)
    except (DecodeError, UnicodeError) as error:
        raise ValidationException(str(error)) from None
    action: Built = _original(given)
    return action


def _original(value: Any) -> Any:
    if type(value) in _ORIGINALS:
        return _ORIGINALS[type(value)](**{k: _original(v) for k, v in asdict(value).items()})
    return [*map(_original, value)] if isinstance(value, list) else value


def _sendable(hint: Any) -> Any:
    """The type without what only Python can give, such as a `Random`. None if nothing is left."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is PathLike:
        raise TypeError("A field that can name a file must be marked LocalOnly.")
    if origin is Annotated:
        limits = [each for each in parts[1:] if isinstance(each, Meta)]
        return Annotated[_sendable(parts[0]), *limits] if limits else _sendable(parts[0])
    if origin in (Sequence, Iterable):
        most = Meta(max_length=_MOST_FACES if parts == (int,) else _MOST_ITEMS)
        return Annotated[list[_sendable(parts[0])], most]  # type: ignore[misc]
    if origin is Mapping:
        return dict[str, _sendable(parts[1]) or Any]  # type: ignore[misc]
    if origin is Literal or hint in (str, bytes, int, float, bool, NoneType):
        return hint
    if parts:
        return reduce(or_, filter(None, map(_sendable, parts)))
    return body_of(hint) if issubclass(hint, Arguments) else None
