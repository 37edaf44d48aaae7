"""Fills the tables that an older campaign or export lacked."""

from itertools import islice

from rollwright.campaign.log import reading
from rollwright.campaign.log.facts import DowntimeTaken, Stop
from rollwright.campaign.log.reading import Entry
from rollwright.campaign.state import State
from rollwright.campaign.storage.records import decode, encode
from rollwright.campaign.storage.tables import StoredRow
from rollwright.rules.projects.project import Project
from rollwright.values.names import key

_DOWNTIMES_THAT_COUNTED = 20


def fill_new_tables(state: State, version: int) -> None:
    if version < 3:
        _keep_time_left(state)


def _keep_time_left(state: State) -> None:
    """Before format 3, the time left at a setback was read from the log."""
    seen: set[tuple[str, str]] = set()
    downtimes = reading.standing(state.database, ("kind", "downtime"))
    for entry in islice(downtimes, _DOWNTIMES_THAT_COUNTED):
        for stop in entry.fact.stops if isinstance(entry.fact, DowntimeTaken) else ():
            place, worker = key(stop.project.name), key(stop.project.who)
            untouched = decode(state.projects.text(place), Project | None) == stop.project
            if stop.waits and untouched and not seen & {("project", place), ("who", worker)}:
                _keep_until_undone(state, stop, entry)
                seen.add(("who", worker))
            seen.add(("project", place))


def _keep_until_undone(state: State, stop: Stop, downtime: Entry) -> None:
    """Undoing that downtime must take its time away too, so the row joins what undo restores."""
    database, worker = state.database, key(stop.project.who)
    state.time_left.put(worker, stop)
    (guard,) = database.execute(
        "SELECT sql FROM sqlite_master WHERE name = 'changes_update'"
    ).fetchone()
    database.execute("DROP TRIGGER changes_update")
    database.execute(
        "UPDATE changes SET reversal = json_insert(reversal, '$[#]', json(?)) "
        "WHERE id = (SELECT change FROM log WHERE id = ?)",
        (encode(StoredRow("time_left", worker)), downtime.id),
    )
    database.execute(guard)
