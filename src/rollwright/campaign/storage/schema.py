"""The layout of a campaign file, as the steps that build it."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"RlWr")

TABLES = (
    *("rules", "characters", "purses", "effects", "projects", "steps", "requests", "settings"),
    *("time_left", "npcs"),
)
"""The state of play. Each row is one record as JSON, and `place` keeps their order."""


def _records(*tables: str) -> list[str]:
    columns = "place INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, body TEXT NOT NULL"
    return [f"CREATE TABLE {table} ({columns})" for table in tables]


# A file's version is the number of steps it has had. A released step is never edited: a change
# to the tables adds a step here. So does a new version of a record, so that older programs refuse.
MIGRATIONS: list[list[str]] = [
    [
        *_records("rules", "characters", "purses", "effects", "projects", "steps"),
        # `below` is the change that undo takes back once this one is gone.
        "CREATE TABLE changes (id INTEGER PRIMARY KEY, at TEXT NOT NULL, below INTEGER, "
        "undoes INTEGER, reversal TEXT NOT NULL)",
        "CREATE UNIQUE INDEX undone ON changes (undoes) WHERE undoes IS NOT NULL",
        "CREATE TABLE log (id INTEGER PRIMARY KEY, change INTEGER NOT NULL, "
        "secret INTEGER NOT NULL, fact TEXT NOT NULL)",
        "CREATE INDEX log_by_change ON log (change)",
        "CREATE TABLE mentions (subject TEXT, entry INTEGER, PRIMARY KEY (subject, entry)) "
        "WITHOUT ROWID",
        *(
            f"CREATE TRIGGER {table}_{action.lower()} BEFORE {action} ON {table} "
            "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
            for table in ("changes", "log")
            for action in ("UPDATE", "DELETE")
        ),
        f"PRAGMA application_id = {APPLICATION_ID}",
    ],
    [
        *_records("requests", "settings"),
        "CREATE TABLE links (token TEXT PRIMARY KEY, role TEXT NOT NULL, character TEXT UNIQUE)",
        "CREATE TABLE replies (key BLOB PRIMARY KEY, at REAL NOT NULL, request BLOB NOT NULL, "
        "reply BLOB NOT NULL)",
        "CREATE INDEX replies_by_age ON replies (at)",
    ],
    [
        *_records("time_left"),
        # Each secret entry, with how many there are up to it. Players number the log without them.
        "CREATE TABLE secrets (count INTEGER PRIMARY KEY, entry INTEGER NOT NULL UNIQUE)",
        "CREATE INDEX secrets_by_open_entries ON secrets (entry - count)",
        "INSERT INTO secrets (entry) SELECT id FROM log WHERE secret ORDER BY id",
        "CREATE TRIGGER log_secret AFTER INSERT ON log WHEN new.secret "
        "BEGIN INSERT INTO secrets (entry) VALUES (new.id); END",
    ],
    [
        *_records("npcs"),
        # A redo also names its change in `undoes`, so a change can be named there many times.
        "DROP INDEX undone",
        "CREATE INDEX undone ON changes (undoes) WHERE undoes IS NOT NULL",
    ],
    [
        "CREATE TABLE room (id INTEGER PRIMARY KEY, body TEXT NOT NULL)",
        "CREATE TABLE seats (member TEXT PRIMARY KEY, token TEXT NOT NULL)",
        # A link that is revoked, or that gets a new token, unseats whoever held it.
        *(
            f"CREATE TRIGGER links_{name} AFTER {event} "
            "BEGIN DELETE FROM seats WHERE token = old.token; END"
            for name, event in (
                ("delete", "DELETE ON links"),
                ("update", "UPDATE ON links WHEN new.token != old.token"),
            )
        ),
    ],
]


def pragma(database: sqlite3.Connection, name: str) -> int | str:
    value: int | str = database.execute(f"PRAGMA {name}").fetchone()[0]
    return value


def migrate(database: sqlite3.Connection) -> None:
    """Bring a file up to date, inside the caller's transaction."""
    for step in MIGRATIONS[int(pragma(database, "user_version")) :]:
        for statement in step:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
