"""Reads the log, and undoes."""

from collections.abc import Callable, Iterator
from typing import Annotated

from msgspec import Meta

from rollwright.actions.action import GM, PLAYERS, Action, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import About, ForPlayers, LocalOnly, Result, copied
from rollwright.campaign.links import forget_link
from rollwright.campaign.log import reading, writing
from rollwright.campaign.log.facts import KINDS, Joined
from rollwright.campaign.log.reading import LONGEST_PAGE, PAGE, Entry, Page
from rollwright.campaign.state import State
from rollwright.errors import LimitError, NotAllowedError
from rollwright.remedies import Remedy
from rollwright.values.names import key, unknown_name

MOST_ENTRIES = 1_000
"""In a page of the API."""
_BATCH = 500


class _Reading(Query[Result], frozen=True, kw_only=True):
    open_to = PLAYERS
    last: Annotated[int, ForPlayers(f"How many entries, if not {PAGE}.", "N")] = PAGE
    before: Annotated[int | None, ForPlayers("Only those before this entry.", "N")] = None
    after: Annotated[int, ForPlayers("Only those after this entry.")] = 0
    who: Annotated[str | None, ForPlayers("Only this character's.", "WHO")] = None
    project: Annotated[str | None, ForPlayers("Only this project's.", "PROJECT")] = None
    kind: Annotated[str | None, ForPlayers(f"Only one of: {', '.join(KINDS)}.", "KIND")] = None
    secrets: Annotated[bool, About("See secret rolls and hidden DCs.")] = False

    def entries(self, state: State, size: int, *, newest: bool) -> list[Entry]:
        """Whoever has left the party is still found by their whole name."""
        subjects, database, secrets = [], state.database, self.secrets
        narrowest_first = (("project", state.project), ("who", state.character))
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


class ReadLog(_Reading[Page], frozen=True):
    """Read the latest entries of the log, as players may see them unless `secrets` is set."""

    def run(self, state: State, actor: Actor) -> Page:
        if not 1 <= self.last <= LONGEST_PAGE:
            remedy = Remedy("Reach earlier ones with {before}.")
            raise LimitError(f"A page has 1 to {LONGEST_PAGE:,} entries.", remedy)
        entries = self.entries(state, self.last + 1, newest=True)
        return Page(tuple(entries[-self.last :]), more=len(entries) > self.last)


class ReadOwnLog(ReadLog, frozen=True, kw_only=True):
    """Read the latest entries. Only the GM's have secret rolls and hidden DCs."""

    last: Annotated[int, Meta(ge=1, le=MOST_ENTRIES), ForPlayers("How many entries.")] = PAGE
    secrets: Annotated[bool, LocalOnly()] = False

    def run(self, state: State, actor: Actor) -> Page:
        return copied(ReadLog, self, secrets=actor.is_gm).run(state, actor)


class ReadOnward(_Reading[list[Entry]], frozen=True):
    """Read the next entries, from the oldest."""

    def run(self, state: State, actor: Actor) -> list[Entry]:
        return self.entries(state, self.last, newest=False)


def every_entry(perform: Callable[[ReadOnward], list[Entry]], filters: ReadLog) -> Iterator[Entry]:
    """A batch at a time, holding nothing in between, so play can go on meanwhile."""

    def onward(batch: list[Entry]) -> Iterator[Entry]:
        while batch:
            yield from batch
            batch = perform(copied(ReadOnward, filters, last=_BATCH, after=batch[-1].id))

    return onward(perform(copied(ReadOnward, filters, last=_BATCH)))  # refuses a wrong filter now


class FindLatest(Query[int], frozen=True):
    """See the number of the newest entry, as this seat counts."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> int:
        return reading.latest(state.database, secrets=actor.is_gm)


class FindNextToUndo(Query[writing.UndoableEntries], frozen=True):
    """See what an undo would take back."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> writing.UndoableEntries:
        return writing.next_to_undo(state.database)


class Undo(Action[writing.UndoneEntries], frozen=True, kw_only=True):
    """Undo the latest change, whatever it was."""

    open_to = GM
    seen: Annotated[int | None, About("Refuse if the log has gone past this entry.")] = None

    def run(self, state: State, actor: Actor) -> writing.UndoneEntries:
        if self.seen is not None and self.seen != reading.latest(state.database):
            raise NotAllowedError("Something new has just happened. Look at it, then undo.")
        undone = writing.undo(state.database)
        for fact in (entry.fact for entry in undone):
            if isinstance(fact, Joined) and not fact.replaced:
                forget_link(state, fact.who)
        return undone
