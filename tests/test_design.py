"""Rules about the source itself, which keep a new rule or interface a small change."""

import ast
import json
import re
from collections import Counter
from pathlib import Path
from typing import get_type_hints

import click
import msgspec
import pytest
from test_docs import commands

import rollwright
from rollwright.__main__ import command_line
from rollwright.campaign.log.facts import FACTS, _Fact, for_players, subjects_of
from rollwright.campaign.state import RECORDS
from rollwright.campaign.storage.schema import MIGRATIONS
from rollwright.cli.controls import TERMINAL
from rollwright.present.wording.log import fact_lines
from rollwright.rules.checks.attempt import Circumstances, Options

SOURCE = Path(rollwright.__file__).parent
PINNED = Path(__file__).with_name("stored") / "records.json"


def nodes(kind, but=()):
    for path in SOURCE.rglob("*.py"):
        if path.relative_to(SOURCE).parts[0] not in but:
            tree = ast.parse(path.read_text(encoding="utf-8"))
            yield from ((path, node) for node in ast.walk(tree) if isinstance(node, kind))


def controls():
    """Every field and action that some remedy names."""
    texts = (
        re.sub(r"\\1|\{(found|page)\b[^}]*\}", "1", ast.unparse(call.args[0])).replace("{{", "{")
        for _, call in nodes(ast.Call)
        if getattr(call.func, "id", "") == "Remedy" and not isinstance(call.args[0], ast.Call)
    )
    return {control for text in texts for control in rollwright.Remedy(text).controls}


def test_only_the_command_line_names_its_flags():
    flags = [
        (path.name, node.value)
        for path, node in nodes(ast.Constant, but=("cli", "serving.py"))
        if isinstance(node.value, str) and re.search(r"(?<![\w-])--(?!json`)[a-z]", node.value)
    ]
    assert flags == []


def test_each_control_in_a_remedy_is_in_the_library_and_the_command_line(campaign):
    flags = {
        name: {
            flag for each in command.params for flag in each.opts if isinstance(each, click.Option)
        }
        for name, command in commands(command_line())
    }
    assert len(controls()) > 40
    for control in controls():
        name, _, flag = TERMINAL.name(control).strip('"').partition("--")
        offered = flags[name.strip()] if control.action else set().union(*flags.values())
        assert not flag or f"--{flag.split()[0]}" in offered, control
        found = rollwright if control.action.split(".")[0] in rollwright.__all__ else campaign
        for part in filter(None, control.action.split(".")):
            found = getattr(found, part)


def test_no_untyped_keywords_on_the_way_to_a_permission():
    untyped = [
        (path.name, node.name)
        for path, node in nodes(ast.FunctionDef | ast.AsyncFunctionDef, but=("cli", "serving.py"))
        if node.args.kwarg and ast.unparse(node.args.kwarg.annotation) == "Any"
    ]
    assert untyped == []


def test_the_keywords_of_a_check_are_the_fields_of_its_struct():
    assert get_type_hints(Options) == get_type_hints(Circumstances)


def test_no_class_name_has_two_meanings():
    names = Counter(node.name for _, node in nodes(ast.ClassDef) if not node.name.startswith("_"))
    assert [name for name, times in names.items() if times > 1] == []


@pytest.mark.parametrize("switch", [for_players, subjects_of, fact_lines])
def test_a_kind_of_entry_that_says_nothing_shows_nothing(switch):
    class Ambush(_Fact, frozen=True, tag="ambush"):
        hidden_dc: int

    with pytest.raises(AssertionError):
        switch(Ambush(15))


def stored_shapes():
    """Each record's version, and the type and default of every field within any of them."""
    fields = {}

    def shape(part):
        if isinstance(part, msgspec.inspect.StructType):
            name = part.tag or part.cls.__name__
            for each in part.fields:
                default = "" if each.required else f" = {each.default!r}"
                fields[f"{name}.{each.name}"] = shape(each.type) + default
            return name
        if isinstance(part, msgspec.Struct):
            return type(part).__name__.removesuffix("Type") + shape(msgspec.structs.astuple(part))
        if isinstance(part, tuple):
            inner = ", ".join(shape(each) for each in part if each is not None)
            return inner and f"({inner})"
        return getattr(part, "__name__", str(part))

    codecs = {**RECORDS, "log": FACTS}
    for codec in codecs.values():
        shape(msgspec.inspect.type_info(codec.kind))
    versions = {name: each.version for name, each in codecs.items()}
    return {"format": len(MIGRATIONS), "versions": versions, "fields": fields}


def test_a_stored_record_keeps_its_meaning():
    """Running this file pins the shapes again.

    Only a new kind, or a new field with a default, needs no more than that. For any other change,
    first give the record's codec an upgrade, and the file's format a step.
    """
    assert stored_shapes() == json.loads(PINNED.read_text())


if __name__ == "__main__":
    PINNED.write_text(json.dumps(stored_shapes(), indent=1) + "\n")
