"""Reads the log. Secrets are left out unless they are asked for."""

from collections.abc import Iterator
from typing import TypedDict, Unpack

from msgspec import Struct

from rollwright.campaign.log import journal
from rollwright.campaign.log.facts import KINDS, Entry
from rollwright.campaign.state import State
from rollwright.campaign.store import Store
from rollwright.errors import LimitError
from rollwright.values.names import key, unknown_name

PAGE = 50
LONGEST_PAGE = 10_000

_BATCH = 500


class Filters(TypedDict, total=False):
    who: str | None
    project: str | None
    kind: str | None
    secrets: bool
    """Show secret rolls and hidden DCs."""


class Page(Struct, frozen=True):
    entries: tuple[Entry, ...]
    """Oldest first."""
    more: bool
    """Whether there are earlier ones."""


def last_page(
    store: Store, last: int, before: int | None, after: int, **filters: Unpack[Filters]
) -> Page:
    if not 1 <= last <= LONGEST_PAGE:
        raise LimitError(
            f"A page has 1 to {LONGEST_PAGE:,} entries. Reach earlier ones with --before."
        )
    with store.reading() as state:
        entries = journal.page(
            state.database,
            _subjects(state, filters),
            size=last + 1,
            secrets=filters.get("secrets", False),
            newest=True,
            after=after,
            before=None if before is None else max(before, 1),
        )
    return Page(tuple(entries[-last:]), more=len(entries) > last)


def every_entry(store: Store, **filters: Unpack[Filters]) -> Iterator[Entry]:
    """A batch at a time, holding nothing in between, so play can go on meanwhile."""
    with store.reading() as state:
        subjects = _subjects(state, filters)
    return _batches(store, subjects, filters.get("secrets", False))


def _batches(store: Store, subjects: list[journal.Subject], secrets: bool) -> Iterator[Entry]:
    after = 0
    while True:
        with store.reading() as state:
            entries = journal.page(
                state.database, subjects, size=_BATCH, secrets=secrets, newest=False, after=after
            )
        yield from entries
        if len(entries) < _BATCH:
            return
        after = entries[-1].id


def _subjects(state: State, filters: Filters) -> list[journal.Subject]:
    """The narrowest first. Whoever has left the party is still found by their whole name."""
    for field in filters.keys() - Filters.__annotations__.keys():
        raise unknown_name("filter", field, list(Filters.__annotations__))
    subjects = []
    for field, find in (("project", state.project), ("who", state.character)):
        if name := filters.get(field):
            about, secrets = (field, str(name)), filters.get("secrets", False)
            known = journal.is_mentioned(state.database, about, secrets=secrets)
            subjects.append((field, str(name) if known else find(str(name)).name))
    if kind := filters.get("kind"):
        if key(kind) not in map(key, KINDS):
            raise unknown_name("kind of entry", kind, list(KINDS))
        subjects.append(("kind", kind))
    return subjects
