"""What a page's address asks for."""

from collections.abc import Sequence
from typing import Any, TypeVar, get_origin

from msgspec import Struct

from rollwright.arguments import Arguments, LocalOnly, arguments_of
from rollwright.errors import NotAllowedError, quoted
from rollwright.values.numbers import whole_number

Asked = TypeVar("Asked", bound=Arguments)


class Site(Struct, frozen=True):
    """Where the table is found."""

    url: str
    is_shared: bool
    """Whether other devices can connect."""


class PageQuery(Struct, frozen=True):
    values: dict[str, list[str]]
    site: Site

    def texts(self, name: str) -> list[str]:
        """Those that are not blank."""
        return [text.strip() for text in self.values.get(name, ()) if text.strip()]

    def text(self, name: str) -> str | None:
        return next(iter(self.texts(name)), None)

    def number(self, name: str) -> int | None:
        text = self.text(name)
        if text is None:
            return None
        if (number := whole_number(text)) is None:
            problem = f"{quoted(text)} is not a whole number. Give one, such as 20."
            raise NotAllowedError(problem).about(name)
        return number

    def action(self, kind: type[Asked]) -> Asked:
        """Each field of a form is named as the action's. A blank one is left out."""
        given: dict[str, Any] = {}
        for name, field in arguments_of(kind).items():
            if not self.text(name) or isinstance(field.about, LocalOnly):
                continue
            if any(get_origin(each) is Sequence for each in field.kinds):
                given[name] = self.texts(name)
            elif str in field.kinds:
                given[name] = self.text(name)
            else:
                given[name] = bool in field.kinds or self.number(name)
        return kind(**given)
