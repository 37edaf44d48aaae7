"""Undo and redo. Each puts back the rows that the other one replaced."""

import sqlite3

from msgspec.structs import replace

from rollwright.campaign.log.facts import Redone, Undone
from rollwright.campaign.log.reading import Entry, entries_of_change
from rollwright.campaign.log.writing import append, change_row, redoable, undoable
from rollwright.campaign.storage.records import decode
from rollwright.campaign.storage.tables import StoredRow, restore, row_now
from rollwright.errors import NotAllowedError


class UndoneEntries(list[Entry]):
    """The entries that an undo took back."""


class UndoableEntries(list[Entry]):
    """The entries that an undo would take back."""


class RedoneEntries(list[Entry]):
    """The entries that a redo brought back."""


class RedoableEntries(list[Entry]):
    """The entries that a redo would bring back."""


def next_to_undo(database: sqlite3.Connection) -> UndoableEntries:
    return UndoableEntries(entries_of_change(database, undoable(database)))


def next_to_redo(database: sqlite3.Connection) -> RedoableEntries:
    change, its_undo = redoable(database)
    # Before format 4, an undo did not keep the rows that it replaced.
    if len(_replaced_by(database, change)) != len(_replaced_by(database, its_undo)):
        raise NotAllowedError(
            "That was undone by an older Rollwright, which kept too little to redo it. "
            "Make the change again."
        )
    return RedoableEntries(entries_of_change(database, change))


def undo(database: sqlite3.Connection) -> UndoneEntries:
    entries = next_to_undo(database)
    return UndoneEntries(_reverse(database, undoable(database), entries, Undone))


def redo(database: sqlite3.Connection) -> RedoneEntries:
    entries = next_to_redo(database)
    return RedoneEntries(_reverse(database, redoable(database)[1], entries, Redone))


def _reverse(
    database: sqlite3.Connection, change: int, entries: list[Entry], kind: type[Undone | Redone]
) -> list[Entry]:
    rows = _replaced_by(database, change)
    replaced = [row_now(database, each.table, each.key) for each in rows]
    restore(database, rows)
    secret = any(entry.secret for entry in entries)
    append(database, [(kind(entries[0].id, entries[-1].id), secret)], replaced)
    return [replace(entry, undone=kind is Undone) for entry in entries]


def _replaced_by(database: sqlite3.Connection, change: int) -> list[StoredRow]:
    rows: list[StoredRow] = decode(change_row(database, change, "reversal")[0], list[StoredRow])
    return rows
