"""What results share."""

from functools import cached_property
from typing import TypeVar

from msgspec import Struct


class Displayed(Struct, frozen=True):
    """A result that shows by itself in a notebook."""

    def _repr_html_(self) -> str:
        from rollwright.present.views import to_html

        return to_html(self)


class Logged(Displayed, frozen=True, dict=True):
    """A result that a campaign can write to its log."""

    @cached_property
    def entry_id(self) -> int | None:
        """The number of its entry in the log, on a result that a campaign has just returned."""
        return None


AnyLogged = TypeVar("AnyLogged", bound=Logged)


def numbered(result: AnyLogged, entry_id: int | None) -> AnyLogged:
    """The number is no field, so it is never stored, and equal results stay equal."""
    vars(result)["entry_id"] = entry_id
    return result
