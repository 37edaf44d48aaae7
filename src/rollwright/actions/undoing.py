"""Undo and redo."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from rollwright.actions.action import GM, Action, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import About, Result
from rollwright.campaign.links import set_link_aside, take_link_back
from rollwright.campaign.log import undoing
from rollwright.campaign.log.facts import Joined
from rollwright.campaign.log.reading import Entry, latest
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError


class FindNextToUndo(Query[undoing.UndoableEntries], frozen=True):
    """See what an undo would take back."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> undoing.UndoableEntries:
        return undoing.next_to_undo(state.database)


class FindNextToRedo(Query[undoing.RedoableEntries], frozen=True):
    """See what a redo would bring back."""

    open_to = GM

    def run(self, state: State, actor: Actor) -> undoing.RedoableEntries:
        return undoing.next_to_redo(state.database)


class _Reversing(Action[Result], frozen=True, kw_only=True):
    open_to = GM
    seen: Annotated[int | None, About("Refuse if the log has gone past this entry.")] = None

    def refuse_after_news(self, state: State) -> None:
        if self.seen not in (None, latest(state.database)):
            raise NotAllowedError("Something new has just happened. Look at it, and decide again.")


class Undo(_Reversing[undoing.UndoneEntries], frozen=True):
    """Undo the latest change, whatever it was."""

    def run(self, state: State, actor: Actor) -> undoing.UndoneEntries:
        self.refuse_after_news(state)
        for who, joining in _newcomers(entries := undoing.undo(state.database)):
            set_link_aside(state, who, joining)
        return entries


class Redo(_Reversing[undoing.RedoneEntries], frozen=True):
    """Bring back what was undone last, with the dice as they fell."""

    def run(self, state: State, actor: Actor) -> undoing.RedoneEntries:
        self.refuse_after_news(state)
        for who, joining in _newcomers(entries := undoing.redo(state.database)):
            take_link_back(state, who, joining)
        return entries


def _newcomers(entries: Iterable[Entry]) -> Iterator[tuple[str, str]]:
    """Each one's name, and what tells their joining from any namesake's."""
    for entry in entries:
        if isinstance(entry.fact, Joined) and not entry.fact.replaced:
            yield entry.fact.who, f"{entry.id} {entry.at}"
