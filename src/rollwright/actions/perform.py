"""The one way to perform an action."""

import re
from collections.abc import Collection
from contextlib import ExitStack
from typing import Any, TypeVar

from msgspec.structs import replace

from rollwright.actions.action import Action, Load
from rollwright.actions.actor import Actor
from rollwright.actions.faults import relate
from rollwright.arguments import (
    Arguments,
    ForPlayers,
    LocalOnly,
    OwnCharacter,
    Result,
    arguments_of,
    refuse_wrong_types,
)
from rollwright.campaign.links import working_link
from rollwright.campaign.state import State
from rollwright.campaign.store import Store
from rollwright.dice.binding import bind
from rollwright.dice.limits import size_of
from rollwright.dice.parser import parse
from rollwright.dice.tree import variables_in
from rollwright.dice.weights import sharing_work
from rollwright.errors import ForbiddenError, LimitError, RollwrightError
from rollwright.remedies import Audience
from rollwright.rules.modifiers import Modifiers

MOST_DICE = 500
"""In all that is typed for one roll. Every face is logged, and sent to every browser."""
MOST_EXTRAS = 20
_LARGE_VARIABLE = 20

Given = TypeVar("Given", bound=Arguments)


def perform(store: Store, actor: Actor, action: Action[Result]) -> Result:
    """Check the action's fields and its actor, and then run it in one transaction."""
    refuse_wrong_types(action)
    try:
        with ExitStack() as limits:
            with store.changing() if action.changes_campaign else store.reading() as state:
                if actor.link:
                    actor = _admitted(state, actor.link.token, action)
                    action = _allowed(state, actor, action)
                    state.is_gm = actor.is_gm
                    if load := action.load(state, actor):
                        refuse_many_dice(load)
                        limits.enter_context(sharing_work(load.work_share))
                result = action.run(state, actor)
            return result() if callable(result) else result
    except RollwrightError as error:
        error.audience = Audience(is_player=not actor.is_gm)
        relate(error, action)
        raise


def _admitted(state: State, token: str, action: Action[Any]) -> Actor:
    """The link's holder as they are now, if they may use this action at all."""
    link = working_link(state, token)
    if link.role == "invitation" and "player" in action.open_to and link.role not in action.open_to:
        raise ForbiddenError("You are invited, but have no character yet. Build or import one.")
    if link.role not in action.open_to:
        Actor(link).must_be_gm(_deed(action.__doc__))
        raise ForbiddenError(f"No link can {_deed(action.__doc__)}. Use the campaign itself.")
    return Actor(link)


def _allowed(state: State, actor: Actor, given: Given) -> Given:
    """Refuse any field that is not marked as this actor's, and fill in a player's character."""
    for name, argument in arguments_of(type(given)).items():
        value, about = getattr(given, name), argument.about
        if value is argument.default and not isinstance(about, OwnCharacter):
            continue
        is_set = value not in (None, argument.default) and not _is_empty(value, argument.default)
        if isinstance(about, OwnCharacter) and not actor.is_gm:
            given = replace(given, **{name: actor.own_character(state, value)})
        elif is_set and isinstance(about, LocalOnly):
            raise ForbiddenError(f"No link can set {name}. Leave it out.")
        elif is_set and not isinstance(about, ForPlayers):
            actor.must_be_gm(_deed(about.text) or f"set {name}")
        if name in Modifiers.__struct_fields__ and len(_parts(value)) > MOST_EXTRAS:
            raise LimitError(f"At the table, {name} has at most {MOST_EXTRAS} parts. Give fewer.")
        for part in _parts(value):
            if isinstance(part, Arguments) and _allowed(state, actor, part) != part:
                actor.must_be_gm(f"set {name} for others")
    return given


def _parts(value: Any) -> Collection[object]:
    return value if _is_collection(value) else [value]


def _is_collection(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes)


def _is_empty(*values: object) -> bool:
    return all(_is_collection(value) and not value for value in values)


def _deed(description: str | None) -> str:
    """`Seed the dice, to ...` gives `seed the dice`."""
    clause = re.split("[.,:;]", description or "")[0]
    return clause[:1].lower() + clause[1:]


def refuse_many_dice(load: Load) -> None:
    trees = (parse(expression)[0] for expression in load.dice)
    bound = (bind(tree, dict.fromkeys(variables_in(tree), _LARGE_VARIABLE)) for tree in trees)
    if sum(size_of(tree).throws for tree in bound) > MOST_DICE:
        raise LimitError(f"At the table, a roll throws at most {MOST_DICE} dice. Roll fewer.")
