"""Reads and searches the log."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta

from rollwright.actions.action import GM, PLAYERS, Action, Later, Query, note_text
from rollwright.actions.actor import Actor
from rollwright.arguments import About, ForPlayers, LocalOnly, Result, copied
from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import KINDS, Told
from rollwright.campaign.log.reading import LONGEST_PAGE, PAGE, Entry, Page
from rollwright.campaign.state import State
from rollwright.errors import LimitError
from rollwright.remedies import Remedy
from rollwright.values.names import LONGEST_NOTE, key, one_line, unknown_name

MOST_ENTRIES = 1_000
"""In a page of the API."""
MOST_SEARCHED = 5_000
"""A page of search results comes from this many entries. The next page searches on from there."""
_BATCH = 500


class _Reading(Query[Result], frozen=True, kw_only=True):
    open_to = PLAYERS
    last: Annotated[int, ForPlayers(f"How many entries, if not {PAGE}.", "N")] = PAGE
    before: Annotated[
        int | None, ForPlayers("Show only entries before this entry number.", "N")
    ] = None
    after: Annotated[int, ForPlayers("Only those after this entry.")] = 0
    who: Annotated[str | None, ForPlayers("Only this character's.", "WHO")] = None
    project: Annotated[str | None, ForPlayers("Only this project's.", "PROJECT")] = None
    kind: Annotated[str | None, ForPlayers(f"Only one of: {', '.join(KINDS)}.", "KIND")] = None
    search: Annotated[str | None, ForPlayers("Show only entries with all these words.", "TEXT")] = (
        None
    )
    secrets: Annotated[bool, About("See secret rolls and hidden DCs.")] = False

    @property
    def is_slow(self) -> bool:
        return bool(self.search)

    def matching(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """By the text that the reader is shown, so that a search cannot find out a secret."""
        words = [*map(_pattern, _folded(note_text((self.search or "").strip())).split())]
        texts = ((entry, _folded(entry.text) if words else "") for entry in entries)
        return (entry for entry, text in texts if all(word.search(text) for word in words))

    def entries(self, state: State, size: int, *, newest: bool) -> list[Entry]:
        """Whoever has left the party is still found by their whole name."""
        subjects, database, secrets = [], state.database, self.secrets
        narrowest_first = (
            ("project", state.project),
            ("who", state.roller if secrets else state.character),
        )
        for field, find in narrowest_first:
            if name := getattr(self, field):
                known = reading.is_mentioned(database, (field, name), secrets=secrets)
                subjects.append((field, name if known else find(name).name))
        if self.kind:
            if key(self.kind) not in map(key, KINDS):
                raise unknown_name("kind of entry", self.kind, list(KINDS))
            subjects.append(("kind", self.kind))
        before = None if self.before is None else max(self.before, 1)
        return reading.page(
            database,
            subjects,
            size=size,
            secrets=secrets,
            newest=newest,
            after=self.after,
            before=before,
        )


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold().replace("’", "'")


def _pattern(word: str) -> re.Pattern[str]:
    """A number is found only whole, so that 20 does not find every d20."""
    start, end = r"(?<!\w)" * word[0].isdigit(), r"(?!\w)" * word[-1].isdigit()
    return re.compile(start + re.escape(word) + end)


class ReadLog(_Reading[Page], frozen=True):
    """Read the latest entries of the log, as players may see them unless `secrets` is set."""

    def run(self, state: State, actor: Actor) -> Later[Page]:
        if not 1 <= self.last <= LONGEST_PAGE:
            remedy = Remedy("Reach earlier ones with {before}.")
            raise LimitError(f"A page has 1 to {LONGEST_PAGE:,} entries.", remedy)
        reach = max(self.last, MOST_SEARCHED if self.search else 0)
        entries = self.entries(state, reach + 1, newest=True)
        return partial(self._page, entries[-reach:], more=len(entries) > reach)

    def _page(self, entries: list[Entry], more: bool) -> Page:
        found = [*islice(self.matching(reversed(entries)), self.last + 1)]
        if len(found) > self.last:
            return Page((*found[-2::-1],), found[-2].id)
        return Page((*found[::-1],), entries[0].id if more else None)


class ReadOwnLog(ReadLog, frozen=True, kw_only=True):
    """Read the latest entries. Only the GM's have secret rolls and hidden DCs."""

    last: Annotated[int, Meta(ge=1, le=MOST_ENTRIES), ForPlayers("How many entries.")] = PAGE
    secrets: Annotated[bool, LocalOnly()] = False

    def run(self, state: State, actor: Actor) -> Later[Page]:
        return copied(ReadLog, self, secrets=actor.is_gm).run(state, actor)


class ReadOnward(_Reading[list[Entry]], frozen=True):
    """Read the next entries, from the oldest."""

    def run(self, state: State, actor: Actor) -> list[Entry]:
        return self.entries(state, self.last, newest=False)


def every_entry(perform: Callable[[ReadOnward], list[Entry]], filters: ReadLog) -> Iterator[Entry]:
    """A batch at a time, holding nothing in between, so play can go on meanwhile."""

    def onward(batch: list[Entry]) -> Iterator[Entry]:
        while batch:
            yield from filters.matching(batch)
            batch = perform(copied(ReadOnward, filters, last=_BATCH, after=batch[-1].id))

    return onward(perform(copied(ReadOnward, filters, last=_BATCH)))  # refuses a wrong filter now


class Tell(Action[Told], frozen=True):
    """Write some of the story in the log, so that the recap reads as an account."""

    open_to = GM
    note: Annotated[str, About("What happened.")]
    secret: Annotated[bool, About("Keep it from the players.")] = False

    def run(self, state: State, actor: Actor) -> Told:
        return state.record(Told(one_line(self.note, "A note", LONGEST_NOTE)), secret=self.secret)


class FindLatest(Query[int], frozen=True):
    """See the number of the newest entry, as this seat counts."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> int:
        return reading.latest(state.database, secrets=actor.is_gm)
