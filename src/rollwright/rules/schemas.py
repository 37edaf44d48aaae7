"""JSON Schemas of the two file formats, for editors. They describe the usual spelling of keys."""

from typing import Any

from msgspec import Struct, json

from rollwright.rules.rulesets.shape import RulesetFile
from rollwright.rules.sheets.shape import SheetFile


def sheet_schema() -> dict[str, Any]:
    """The JSON Schema of sheet files."""
    return _schema(SheetFile, "A Rollwright character sheet") | {"required": ["rules"]}


def ruleset_schema() -> dict[str, Any]:
    """The JSON Schema of ruleset files."""
    schema = _schema(RulesetFile, "A Rollwright ruleset")
    for part in schema["$defs"].values():
        part["required"] = []  # house rules give only the keys that they change
    for section in schema["properties"].values():
        if isinstance(entry := section.get("additionalProperties"), dict):  # false removes one
            section["additionalProperties"] = {"anyOf": [entry, {"const": False}]}
    return schema


def _schema(model: type[Struct], title: str) -> dict[str, Any]:
    parts: dict[str, Any] = json.schema(model)["$defs"]
    for part in parts.values():
        part["additionalProperties"] = False
        for field in part["properties"].values():
            field.pop("default", None)  # what is left out is inherited, so a default would mislead
    root = parts.pop(model.__name__)
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {**dialect, **root, "title": title, "$defs": parts}
