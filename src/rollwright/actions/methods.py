"""Turns an action into a method of the library."""

from collections.abc import Callable
from functools import cache
from inspect import Signature, cleandoc, signature
from typing import Any, Generic, get_args, get_origin, get_type_hints

from rollwright.actions.action import Action
from rollwright.actions.actor import Actor
from rollwright.actions.perform import perform
from rollwright.arguments import Given, LocalOnly, Result, arguments_of
from rollwright.campaign.store import Store
from rollwright.errors import ArgumentError


class Acting:
    """Someone at an open campaign."""

    def __init__(self, store: Store, actor: Actor) -> None:
        self._store = store
        self._actor = actor

    def _perform(self, action: Action[Result]) -> Result:
        return perform(self._store, self._actor, action)


class Method(Generic[Given, Result]):
    """A method that performs an action. Its arguments and its docstring are the action's."""

    def __init__(self, action: Callable[Given, Action[Result]]) -> None:
        self._action = action

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, acting: Acting, _: type | None = None) -> Callable[Given, Result]:
        def method(*args: Given.args, **kwargs: Given.kwargs) -> Result:
            try:
                action = self._action(*args, **kwargs)
            except TypeError as error:
                known = ", ".join(_described(self._action)[1].parameters)
                raise ArgumentError(f"{error}. {self._name} takes: {known or 'nothing'}.") from None
            return acting._perform(action)

        method.__name__ = method.__qualname__ = self._name
        method.__doc__, method.__dict__["__signature__"] = _described(self._action)
        return method


def result_of(action: type[Action[Any]]) -> Any:
    """The type that performing it gives."""
    hint = get_type_hints(action.run)["return"]
    later = (each for each in (hint, *get_args(hint)) if get_origin(each) is Callable)
    return next((get_args(each)[1] for each in later), hint)


@cache
def _described(action: Any) -> tuple[str, Signature]:
    notes = ((name, each.about) for name, each in arguments_of(action).items())
    lines = (
        f"{name}: {a.text}{' Not for a seat.' * isinstance(a, LocalOnly)}\n" for name, a in notes
    )
    text = f"{cleandoc(action.__doc__ or '')}\n\n{''.join(lines)}".strip()
    return text, signature(action).replace(return_annotation=result_of(action))
