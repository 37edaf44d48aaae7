"""Advice that names a field or an action. Each interface words those names in its own way."""

import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from msgspec import Struct

_CONTROL = re.compile(r"\{(?:([\w.]+)\()?(\w*)(?:=(\w+))?\)?\}")


class Control(Struct, frozen=True):
    """Something that a reader can set or do, by its name in the library."""

    action: str
    """Such as `projects.set`. Empty for a field of whatever was refused."""
    field: str
    """One of its keywords, such as `force`. It can be empty."""
    value: str
    """What to set that to, if the remedy says."""


Namer: TypeAlias = Callable[[Control], str | None]
"""Gives what an interface calls a control, or None if the interface has nothing like it."""


def library_name(control: Control) -> str:
    if control.action:
        keyword = control.field and f"{control.field}={control.value or '...'}"
        return f"`{control.action}({keyword})`"
    return f"`{control.field}{control.value and '=' + control.value}`"


class Remedy(Struct, frozen=True):
    """A sentence with controls in braces: `{force=True}`, `{undo()}` or `{projects.set(who)}`.

    A user's own text belongs in the cause, never here.
    """

    text: str
    gm: bool = False
    """Whether only the GM can follow it."""

    @property
    def controls(self) -> list[Control]:
        """The fields and actions that it names."""
        return [*map(_control, _CONTROL.finditer(self.text))]


class Audience(Struct, frozen=True):
    """Who reads a remedy: the user of some interface, who may be a player."""

    name: Namer = library_name
    """Is given a `Control`, and returns what the interface calls it, or None."""
    is_player: bool = False

    def advice(self, remedies: Iterable[Remedy]) -> list[str]:
        """Those of the `remedies` that this reader can act on, in words."""
        sentences = []
        for remedy in remedies:
            if remedy.gm and self.is_player:
                sentences.append("Ask the GM.")
            elif all(map(self.name, remedy.controls)):
                sentences.append(
                    _CONTROL.sub(lambda at: self.name(_control(at)) or "", remedy.text)
                )
        return [*dict.fromkeys(sentences)]


PROGRAMMER = Audience()


def _control(found: re.Match[str]) -> Control:
    return Control(*found.groups(""))
