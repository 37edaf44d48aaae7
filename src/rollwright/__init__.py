"""Skill checks for tabletop role-playing games, with the working and the exact odds."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollwright.library import *  # noqa: F403
else:
    # Loaded on first use, so that a command imports only what it needs, and can catch Ctrl-C.

    def __getattr__(name: str) -> object:
        library = import_module("rollwright.library")
        if name in (*library.__all__, "__all__"):
            globals()[name] = getattr(library, name)
        if name not in globals():
            raise AttributeError(f"module 'rollwright' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
