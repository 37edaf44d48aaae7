"""Writes reference.md from the library's docstrings: python docs/make_reference.py"""

import ast
import inspect
import re
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import Path

import rollwright
from rollwright.arguments import Arguments, arguments_of

PAGE = Path(__file__).with_name("reference.md")
OPENING = """\
# Library reference

Every public name, from its docstring. [The library's page](library.md) has the examples.
`python docs/make_reference.py` writes this page.
"""
SECTIONS = {
    "files": "Files",
    "dice": "Dice",
    "rules": "Sheets, checks and projects",
    "actions": "Campaigns and seats",
    "campaign": "What a campaign gives back",
    "present": "Text, JSON and charts",
    "errors": "Errors",
    "remedies": "Remedies",
}


def members_of(kind):
    """The public methods and properties of a class, but not those of other public classes."""
    hidden = [each for each in kind.__mro__[1:] if each.__module__.startswith("rollwright")]
    for owner in (kind, *(each for each in hidden if each.__name__ not in rollwright.__all__)):
        for name, member in vars(owner).items():
            if not name.startswith("_") and not inspect.ismemberdescriptor(member):
                found = getattr(kind, name)
                if isinstance(found, property | cached_property):
                    yield (
                        name,
                        found.func if isinstance(found, cached_property) else found.fget,
                        True,
                    )
                elif inspect.isroutine(found):
                    yield name, found, False


def fields_of(kind):
    """Each field with its description: its `About`, or else the string below it."""
    notes = {}
    for owner in reversed(kind.__mro__):
        if owner.__module__.startswith("rollwright"):
            for field, below in pairwise(ast.parse(inspect.getsource(owner)).body[0].body):
                if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr):
                    notes[field.target.id] = below.value.value
    if issubclass(kind, Arguments):
        notes = {name: each.about.text for name, each in arguments_of(kind).items()} | notes
    names = (name for name in getattr(kind, "__struct_fields__", ()) if not name.startswith("_"))
    return {name: notes.get(name, "") for name in names}


def call(name, function):
    signature = inspect.signature(function)
    given = [each for each in signature.parameters.values() if each.name != "self"]
    plain = signature.replace(parameters=[each.replace(annotation=each.empty) for each in given])
    text = re.sub("<[^>]*>", "...", str(plain))
    return name + re.sub(r"(?:[a-z_]+\.)+(?=[A-Z])|'(?=[A-Z])|(?<=[a-z])'$", "", text)


def prose(text):
    """A line such as `dc: The difficulty.` becomes an item of a list."""
    return re.sub(r"(?m)^(\w+): ", r"- `\1`: ", inspect.cleandoc(text))


def described(name):
    thing = getattr(rollwright, name)
    if not inspect.isclass(thing):
        return f"### `{name}`\n\n`{call(name, thing)}`\n\n{prose(thing.__doc__)}"
    fields = fields_of(thing)
    members = [*members_of(thing)]
    fields |= {each: function.__doc__ or "" for each, function, is_value in members if is_value}
    plain = ", ".join(f"`{each}`" for each, note in fields.items() if not note)
    parts = [f"### `{name}`", prose(thing.__doc__), plain and f"It has {plain}."]
    parts.append("\n".join(f"- `{each}`: {note}" for each, note in fields.items() if note))
    for each, function, is_value in members:
        if not is_value:
            parts += [f"**`{call(f'{name}.{each}', function)}`**", prose(function.__doc__)]
    return "\n\n".join(filter(None, parts))


def reference():
    def section(name):
        return [*SECTIONS].index(getattr(rollwright, name).__module__.split(".")[1])

    names = sorted(rollwright.__all__, key=lambda name: (section(name), name[0].isupper(), name))
    parts = [OPENING.strip()]
    for place, group in groupby(names, key=section):
        parts += [f"## {[*SECTIONS.values()][place]}", *map(described, group)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
