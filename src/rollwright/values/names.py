"""Finds things by name, however the name was typed."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, Protocol, TypeAlias, TypeVar

from rollwright.dice.parser import MINUS_SIGNS, storable
from rollwright.errors import AmbiguousNameError, LimitError, UnknownNameError, listed, quoted

PARTY = "party"
VERSUS = ("vs", "vs.", "versus")
"""With PARTY, the words that commands take in place of a name."""

Texts: TypeAlias = str | Sequence[str]
"""One text, or several."""

LONGEST_NAME = 100
LONGEST_NOTE = 2_000

_APOSTROPHES = str.maketrans("", "", "'’‘ʼ`´\u200b\ufeff")
_SEPARATORS = re.compile(rf"[{MINUS_SIGNS}\s_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_MOST_LISTED = 25


def slug(name: str) -> str:
    """A name as JSON keys have it: `Smith's Tools` is `smiths-tools`."""
    if name.isascii() and name.isalnum():
        return name.lower()
    plain = unicodedata.normalize("NFKC", storable(name).translate(_APOSTROPHES)).lower()
    return _SEPARATORS.sub("-", plain).strip("-")


@lru_cache(maxsize=2**16)
def key(name: str) -> str:
    """What two spellings of one name have in common."""
    return slug(name).replace("-", "").casefold()


@lru_cache(maxsize=1024)
def variable_name(name: str) -> str:
    return slug(name).replace("-", "_")


def display_name(written: str) -> str:
    """A name from a file as it is shown: `flame-lash` is `Flame Lash`."""
    words = " ".join(written.split())
    if not words.islower():
        return words
    return " ".join(word.capitalize() for word in _SEPARATORS.split(words)).strip()


def many(given: int | Texts | None) -> Sequence[str]:
    """One text or several, as several."""
    return [str(given)] if isinstance(given, (str, int)) else given or ()


def listed_names(given: str | Iterable[str]) -> list[str]:
    """Names that were given as a list, or with commas between, or both."""
    texts = [given] if isinstance(given, str) else given
    return [name.strip() for text in texts for name in text.split(",")]


def one_line(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    """A name or note that a user chose, tidied and ready to store."""
    words = storable(" ".join(text.split()))
    if not key(words) or len(words) > longest:
        raise LimitError(f"{what} cannot be empty or over {longest:,} characters. Use another.")
    return words


class Named(Protocol):
    @property
    def name(self) -> str: ...


Item = TypeVar("Item", bound=Named, covariant=True)


class Names(Generic[Item]):
    """Things of one kind, in order, found by name."""

    def __init__(self, kind: str, items: Iterable[Item], minor: Container[str] = ()) -> None:
        """A shortened name means one of the `minor` names only if it can mean nothing else."""
        self._kind = kind
        self._minor = minor
        self._items = {key(item.name): item for item in items}

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items.values())

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Names) and self._items == other._items

    def get(self, name: str) -> Item | None:
        return self._items.get(key(name))

    def exact(self, name: str) -> Item:
        """The item with this whole name. Files use it, so that new names never change them."""
        item = self.get(name)
        if item is None:
            raise unknown_name(self._kind, name, [item.name for item in self])
        return item

    def find(self, name: str) -> Item:
        """The item with this name, or the only one whose name starts so."""
        start = key(name)
        if start and start not in self._items:
            matches = self._starting(start, str) or self._starting(_unaccented(start), _unaccented)
            matches = [each for each in matches if each.name not in self._minor] or matches
            if len(matches) == 1:
                return matches[0]
            if matches:
                names = sorted(item.name for item in matches)
                shown = listed(
                    names[:_MOST_LISTED] + ["others"] * (len(names) > _MOST_LISTED), "or"
                )
                raise AmbiguousNameError(
                    f"{quoted(name)} could be {shown}. Type more of it.", names
                )
        return self.exact(name)

    def _starting(self, start: str, spelt: Callable[[str], str]) -> list[Item]:
        return [item for whole, item in self._items.items() if spelt(whole).startswith(start)]


def _unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)) or text


def unknown_name(kind: str, name: str, known: list[str]) -> UnknownNameError:
    """The error for a name that is none of `known`, with the likeliest ones."""
    from difflib import get_close_matches  # slow to import, and needed only here

    by_key = {key(other): other for other in known}
    wanted = key(name)[:100]
    close = [other for other in by_key if wanted and wanted in other]
    close = close or get_close_matches(wanted, by_key, cutoff=0.7)
    if close:
        remedy = f"Did you mean {listed((by_key[other] for other in close[:3]), 'or')}?"
    elif not known:
        remedy = "These rules have none, so leave it out."
    elif len(known) <= _MOST_LISTED:
        remedy = f"Choose from {listed(known)}."
    else:
        remedy = f"Choose from {', '.join(known[:_MOST_LISTED])} and others."
    return UnknownNameError(f"There is no {kind} called {quoted(name)}. {remedy}")
