"""What a page's address asks for."""

from msgspec import Struct

from rollwright.errors import NotAllowedError, quoted
from rollwright.values.numbers import whole_number


class PageQuery(Struct, frozen=True):
    values: dict[str, list[str]]
    table_url: str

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
            raise NotAllowedError(f"The {name} is a whole number, and {quoted(text)} is not.")
        return number
