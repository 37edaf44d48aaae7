"""A whole campaign as JSON: its state, its log, and all that undo needs."""

import sqlite3
from codecs import BOM_UTF8
from contextlib import suppress
from datetime import datetime
from itertools import chain, groupby
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Annotated, TextIO

from msgspec import DecodeError, Meta, Raw, Struct

from rollwright.campaign.copies.consistency import refuse_if_inconsistent
from rollwright.campaign.copies.snapshot import Progress, Snapshot
from rollwright.campaign.log import writing
from rollwright.campaign.log.facts import FACTS
from rollwright.campaign.opening import creating
from rollwright.campaign.state import State, as_written_today
from rollwright.campaign.storage import schema
from rollwright.campaign.storage.connection import explained
from rollwright.campaign.storage.records import decode, encode
from rollwright.campaign.storage.tables import StoredRow, restore
from rollwright.campaign.store import Store
from rollwright.campaign.upgrades import fill_new_tables
from rollwright.errors import CampaignError, FileError, RollwrightError
from rollwright.files.toml import unreadable

_MARK = "rollwright-campaign"
_OPENING = 1024
_LOGGED = """
    SELECT log.change, changes.at, changes.reversal, log.secret, log.fact
    FROM log CROSS JOIN changes ON changes.id = log.change
    WHERE log.id BETWEEN ? AND ? ORDER BY log.id
"""


class _Header(Struct):
    format: str = ""
    version: int = 0


class _Archive(Struct):
    version: int
    rows: list[StoredRow]
    changes: list[Raw]  # decoded one at a time


class _Logged(Struct):
    secret: bool
    fact: Raw


class _Change(Struct):
    at: Annotated[datetime, Meta(tz=True)]
    reversal: list[StoredRow]
    entries: Annotated[list[_Logged], Meta(min_length=1)]


def export(store: Store, file: TextIO, progress: Progress) -> None:
    """Write one change to a line, so that memory stays flat however long the log is."""
    snapshot = Snapshot(store)
    logged = chain.from_iterable(snapshot.numbered(_LOGGED, snapshot.entries))
    with explained(store.path):
        rows = ",\n".join(map(encode, snapshot.rows))
        file.write(
            f'{{"format":"{_MARK}","version":{len(schema.MIGRATIONS)},\n"rows":[\n{rows}\n],'
        )
        file.write('\n"changes":[')
        separator = "\n"
        for (change, at, reversal), group in groupby(logged, key=lambda row: row[:3]):
            progress(change / snapshot.changes)
            entries = []
            for *_, secret, fact in group:
                FACTS.read(fact)  # damage must not pass into what looks like a good copy
                entries.append(_Logged(bool(secret), Raw(fact)))
            line = encode({"at": at, "reversal": Raw(reversal), "entries": entries})
            decode(line, _Change)
            file.write(separator + line)
            separator = ",\n"
        file.write("\n]}\n")


def is_export(file: Path) -> bool:
    """Whether it begins as JSON does, and so cannot be a campaign's file."""
    with suppress(OSError), file.open("rb") as opened:
        return opened.read(_OPENING).removeprefix(BOM_UTF8).lstrip().startswith(b"{")
    return False


def import_archive(source: Path, target: Path, progress: Progress) -> None:
    try:
        # Mapped, so that a huge file of the wrong kind is refused unread. A pipe has no size.
        with source.open("rb") as file:
            size = source.stat().st_size
            content = mmap(file.fileno(), 0, access=ACCESS_READ) if size else file.read()
    except (OSError, ValueError) as error:
        raise unreadable(source, error) from None
    text = memoryview(content)[len(BOM_UTF8) if content[: len(BOM_UTF8)] == BOM_UTF8 else 0 :]
    with creating(target) as state:
        try:
            _fill(state, _opened(text), progress)
        except (
            DecodeError,
            ValueError,
            OverflowError,
            RecursionError,
            sqlite3.IntegrityError,
            RollwrightError,
        ) as error:
            reason = str(error).rstrip(".")
            problem = f"It cannot be imported: {reason}. Use a file that Rollwright exported."
            raise FileError(str(source), [problem]) from None


def _opened(text: memoryview) -> _Archive:
    header: _Header = decode(text, _Header)
    if header.format != _MARK or header.version < 1:
        raise CampaignError("it is not an exported campaign")
    if header.version > len(schema.MIGRATIONS):
        raise CampaignError(f"it is from a newer Rollwright (format {header.version}), so upgrade")
    archive: _Archive = decode(text, _Archive)
    return archive


def _fill(state: State, archive: _Archive, progress: Progress) -> None:
    restore(state.database, as_written_today(archive.rows))
    for done, text in enumerate(archive.changes):
        progress(done / len(archive.changes))
        change: _Change = decode(text, _Change)
        facts = [(FACTS.read(each.fact), each.secret) for each in change.entries]
        writing.append(state.database, facts, as_written_today(change.reversal), at=change.at)
    fill_new_tables(state, archive.version)
    refuse_if_inconsistent(state)
