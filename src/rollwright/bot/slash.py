"""A slash command is an action, some of whose fields are its options."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, get_args, get_origin

from msgspec import NODEFAULT, Struct

from rollwright.actions.action import Action
from rollwright.actions.suggestions import Topic
from rollwright.arguments import Argument, Arguments, ForPlayers, OwnCharacter, arguments_of
from rollwright.bot.messages import cut

TEXT, NUMBER, SWITCH, MEMBER, FILE = 3, 4, 5, 6, 11
"""Discord's types of option."""

LONGEST_DESCRIPTION = 100
_LONGEST_TEXT = 2_000
_SPEC = re.compile(r"(?:([\w-]+)=)?(\w+)(?::(\w+))?(!?)")
_TOPICS: dict[str, Topic] = {
    "who": "character",
    "to": "partner",
    "skill": "skill",
    "skills": "skill",
    "check": "skill",
    "ability": "ability",
    "dc": "dc",
    "use": "held",
    "helper": "helper",
    "project": "project",
    "template": "template",
}
"""What is suggested for a field of that name."""


class SlashOption(Struct, frozen=True):
    name: str
    field: str
    kind: int
    description: str
    is_required: bool = False
    topic: Topic | None = None
    choices: tuple[str, ...] = ()

    def described(self) -> dict[str, Any]:
        parts = {
            "required": self.is_required,
            "autocomplete": bool(self.topic),
            "choices": [{"name": each, "value": each} for each in self.choices],
            "max_length": _LONGEST_TEXT if self.kind == TEXT else None,
        }
        heading = {"type": self.kind, "name": self.name, "description": self.description}
        return heading | {name: value for name, value in parts.items() if value}


class Slash(Struct, frozen=True):
    name: str
    """One word, or a group's and its own."""
    description: str
    options: tuple[SlashOption, ...]
    build: Callable[[dict[str, Any]], Action[Any]]
    """It takes what was given, by the names of the fields."""
    is_open: bool = False
    """Whether the channel may see what the GM typed. Discord shows that with a public reply."""
    needs: tuple[str, ...] = ()
    """The fields that the bot fills in: `member` or `channel`, for who asked and where."""

    def fields(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return {each.field: given[each.name] for each in self.options if each.name in given}


def slash(
    name: str,
    action: type[Action[Any]],
    options: str = "",
    description: str = "",
    *,
    is_open: bool = False,
    needs: tuple[str, ...] = (),
) -> Slash:
    """A field with no default that is left out is None."""
    unset = {k: None for k, each in arguments_of(action).items() if each.default is NODEFAULT}
    text = description or (action.__doc__ or "").splitlines()[0]
    return Slash(
        name,
        cut(text, LONGEST_DESCRIPTION),
        options_of(action, options),
        lambda fields: action(**unset | fields),
        is_open,
        needs,
    )


def options_of(struct: type[Arguments], options: str, prefix: str = "") -> tuple[SlashOption, ...]:
    """Each of the `options` is `field` or `name=field`; then any `:topic`; then `!` if required."""
    is_shared = "player" in getattr(struct, "open_to", ())
    found = []
    for name, field, topic, required in (each.groups("") for each in _SPEC.finditer(options)):
        argument = arguments_of(struct)[field]
        is_gms = is_shared and not isinstance(argument.about, ForPlayers | OwnCharacter)
        kind, choices = _type_of(field, argument)
        suggested: Any = topic or _TOPICS.get(field)
        found.append(
            SlashOption(
                name or (prefix + field).replace("_", "-"),
                prefix + field,
                kind,
                cut("GM: " * is_gms + argument.about.text.replace("`", ""), LONGEST_DESCRIPTION),
                bool(required),
                suggested if kind == TEXT else None,
                choices,
            )
        )
    return tuple(found)


def _type_of(field: str, argument: Argument) -> tuple[int, tuple[str, ...]]:
    kinds = argument.kinds
    if words := [word for each in kinds if get_origin(each) is Literal for word in get_args(each)]:
        return TEXT, tuple(words)
    if field in ("member", "files"):
        return MEMBER if field == "member" else FILE, ()
    return SWITCH if bool in kinds else TEXT if str in kinds else NUMBER, ()


def described(commands: Mapping[str, Slash], groups: Mapping[str, str]) -> list[dict[str, Any]]:
    """As Discord is told of them. `groups` has the description of each group."""
    found: dict[str, dict[str, Any]] = {}
    for command in commands.values():
        group, _, name = command.name.rpartition(" ")
        options = [each.described() for each in command.options]
        own = {"type": 1, "name": name, "description": command.description, "options": options}
        if group:
            heading = {"type": 1, "name": group, "description": groups[group], "options": []}
            found.setdefault(group, heading)["options"].append(own)
        else:
            found[name] = own
    return [*found.values()]
