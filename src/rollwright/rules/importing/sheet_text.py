"""Lays out a sheet as a person would type it. tomlkit would slow a roster by about 40%."""

import re
from typing import Any

from msgspec import json, to_builtins

from rollwright.rules.sheets.shape import SheetFile

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_IMPORTED = "# The next import replaces these, and keeps the rest.\n[imported]"
_WIDEST = 100
_FIRST_OF_A_GRANT = ("source", "level")


def sheet_text(file: SheetFile) -> str:
    keys = _keys(file)
    grants, own = keys.pop("grants", ()), keys.pop("own", {})
    imported = [f"{_IMPORTED}\n{_lines(each)}" for each in filter(None, [keys.pop("imported", {})])]
    tables = {name: each for name, each in keys.items() if isinstance(each, dict)}
    blocks = [
        _lines({name: each for name, each in keys.items() if name not in tables}),
        *(f"[{name}]\n{_lines(each)}" for name, each in tables.items()),
        *(f"[own.{name}]\n{_lines(each)}" for name, each in own.items()),
        *(f"[[grants]]\n{_lines(each)}" for each in grants),
        *imported,
    ]
    return "\n".join(blocks)


def keys_on_one_line(file: SheetFile) -> str:
    """The inside of an inline table."""
    return _pairs(_keys(file))


def _keys(file: SheetFile) -> dict[str, Any]:
    keys: dict[str, Any] = to_builtins(file)
    keys["own"] = {section: each for section, each in keys.get("own", {}).items() if each}
    keys["grants"] = [
        {name: each[name] for name in _FIRST_OF_A_GRANT if name in each} | each
        for each in keys.get("grants", ())
    ]
    return {name: each for name, each in keys.items() if each or name not in ("own", "grants")}


def _lines(table: dict[str, Any]) -> str:
    return "".join(f"{_key(name)} = {_wrapped(name, each)}\n" for name, each in table.items())


def _wrapped(name: str, value: object) -> str:
    text = _value(value)
    if isinstance(value, list | tuple) and len(name) + len(text) > _WIDEST:
        return "[\n" + "".join(f"    {_value(each)},\n" for each in value) + "]"
    return text


def _pairs(table: dict[str, Any]) -> str:
    return ", ".join(f"{_key(name)} = {_value(each)}" for name, each in table.items())


def _key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else _value(name)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {_pairs(value)} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    # TOML writes text, numbers and truth as JSON does, except that it bars this one character.
    return json.encode(value).decode().replace("\x7f", "\\u007f")
