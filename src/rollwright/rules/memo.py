"""Keeps what has been worked out from something that cannot change."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

_MOST_KEPT = 64

_Value = TypeVar("_Value")


class Memo(dict[Hashable, Any]):
    """It starts afresh when it is full, which needs no lock between threads."""

    def keep(self, key: Hashable, value: _Value) -> _Value:
        if len(self) >= _MOST_KEPT:
            self.clear()
        self[key] = value
        return value

    def recall(self, key: Hashable, make: Callable[[], _Value]) -> _Value:
        value: _Value | None = self.get(key)
        return self.keep(key, make()) if value is None else value


def memo_of(holder: object) -> Memo:
    """It lasts as long as its `holder`, and a changed copy of that starts with none."""
    own: dict[str, Memo] = vars(holder)
    return own["_memo"] if "_memo" in own else own.setdefault("_memo", Memo())
