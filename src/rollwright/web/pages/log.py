"""The live log, searching it, and undo."""

from functools import lru_cache

from msgspec.structs import replace

from rollwright.actions.log import ReadOwnLog
from rollwright.campaign.log import facts
from rollwright.campaign.log.facts import Fact, subjects_of
from rollwright.campaign.log.reading import Entry
from rollwright.hosting.seat import TableSeat
from rollwright.present.wording.log import KIND_TITLES, fact_lines, fact_text
from rollwright.web.pages.query import PageQuery
from rollwright.web.pages.rendering import render, render_answering

_FILTERS = ("search", "who", "project", "kind")
_KINDS = {kind: KIND_TITLES.get(kind, f"{kind.capitalize()}s") for kind in facts.KINDS}
_SHOWN = 25
_MOST_UNDONE = 8
_MOST_CHECKS = 50  # group checks make long entries


def entries(seat: TableSeat, query: PageQuery) -> str:
    page = seat.log(last=_SHOWN, before=query.number("before"), secrets=seat.is_gm)
    shown: list[Entry] = []
    checks = 0
    for entry in reversed(page.entries):
        if checks >= _MOST_CHECKS:
            break
        shown.append(entry)
        checks += len(subjects_of(entry.fact).checks)
    more = page.more or len(shown) < len(page.entries)
    return render("entries", cards=map(_card, shown), earlier=shown[-1].id if more else None)


def search(seat: TableSeat, query: PageQuery) -> str:
    def found() -> dict[str, object]:
        page = seat.perform(replace(query.action(ReadOwnLog), last=_SHOWN))
        return {"cards": [*map(_card, reversed(page.entries))], "before": page.before}

    filters = {name: text for name in _FILTERS if (text := query.text(name))}
    names = {"who": seat.suggest("character"), "project": seat.suggest("project")}
    return render_answering("search", seat, found, filters=filters, names=names, kinds=_KINDS)


def undo(seat: TableSeat, _: PageQuery) -> str:
    return _reversal("undo", seat.latest, seat.next_to_undo())  # in this order, news is refused


def redo(seat: TableSeat, _: PageQuery) -> str:
    return _reversal("redo", seat.latest, seat.next_to_redo())


def _reversal(route: str, seen: int, entries: list[Entry]) -> str:
    shown = entries[-_MOST_UNDONE:]
    return render("undo", route=route, seen=seen, shown=shown, more=len(entries) - len(shown))


def has_entry(seat: TableSeat, number: int, at: str) -> bool:
    found = seat.log(last=1, before=number + 1, secrets=seat.is_gm).entries
    return [(each.id, each.at.isoformat()) for each in found] == [(number, at)]


def event(entry: Entry) -> dict[str, object]:
    """What a page needs to show a new entry."""
    return {"id": entry.id} | _unnumbered(replace(entry, id=0))


@lru_cache(maxsize=128)  # but for their numbers, most are the same for the GM and the players
def _unnumbered(entry: Entry) -> dict[str, object]:
    fact = entry.fact
    return {
        "html": _card(entry),
        "said": fact_text(fact),
        "reverses": [fact.first, fact.last] if isinstance(fact, facts.Reversal) else None,
        "changes": _changes_pages(fact),
        "asks": _changes_requests(fact),
    }


def _card(entry: Entry) -> str:
    fact = entry.fact
    roll = fact.now if isinstance(fact, facts.Amended) else fact
    return render(
        "entry", entry=entry, fact=fact, roll=roll, lines=fact_lines(fact), about=subjects_of(fact)
    )


def _changes_requests(fact: Fact) -> bool:
    return isinstance(fact, facts.Reversal) or subjects_of(fact).request is not None


def _changes_pages(fact: Fact) -> bool:
    """Most entries are plain rolls, after which no browser needs to ask for anything."""
    if isinstance(fact, facts.CheckMade | facts.GroupCheckMade | facts.Rolled):
        return _changes_requests(fact) or any(check.effects for check in subjects_of(fact).checks)
    return True
