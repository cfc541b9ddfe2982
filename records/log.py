"""The log: an append-only table that holds everything that happened in every session.

It has its own connection, so that play never waits for oTree's. Each row carries the version of
its format; `docs/data.md` lists the kinds of entry.
"""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

from games.errors import UserError

FORMAT = 1
SQLITE_FILE = "nashlab.sqlite3"

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS nashlab_log (
        session TEXT NOT NULL,
        position BIGINT NOT NULL,
        kind TEXT NOT NULL,
        format INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (session, position)
    )
"""
# A null body breaks the table's constraint, and so refuses a different row in a taken position.
_INSERT = """
    INSERT INTO nashlab_log VALUES {} ON CONFLICT (session, position)
    DO UPDATE SET body = CASE WHEN nashlab_log.body = excluded.body THEN excluded.body END
"""
_ROW = "(?, ?, ?, ?, ?)"
_ROWS_AT_ONCE = 1000
_BUSY_SECONDS = 30

encode_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


class Entry(NamedTuple):
    """One thing that happened. Every body has its `time`, in Unix seconds."""

    kind: str
    body: dict[str, Any]


class Row(NamedTuple):
    """An entry as it is stored. Positions count a session's entries from 0."""

    session: str
    position: int
    kind: str
    format: int
    body: str

    @classmethod
    def of(cls, session: str, position: int, entry: Entry) -> "Row":
        """Encode an entry."""
        return cls(session, position, entry.kind, FORMAT, encode_json(entry.body))

    def entry(self) -> Entry:
        """Decode the entry."""
        if self.format != FORMAT:
            raise UserError(
                f"Session {self.session} was stored by a newer nashlab (format {self.format}). "
                "Upgrade nashlab to read it."
            )
        return Entry(self.kind, json.loads(self.body))


class LogUnavailableError(Exception):
    """The database cannot be reached or written just now. The same call may be tried again."""


class Location(NamedTuple):
    """Where the log is: in PostgreSQL if there is an address, else in a file in the data folder."""

    folder: Path
    url: str | None = None

    @classmethod
    def of(cls, folder: Path) -> "Location":
        """Follow DATABASE_URL as oTree does."""
        url = os.environ.get("DATABASE_URL", "").replace("+psycopg2://", "://", 1)
        return cls(folder, url if url.startswith("postgres") else None)


@lru_cache(maxsize=16)
def _insert(rows: int) -> str:
    return _INSERT.format(", ".join([_ROW] * rows))


class Log:
    """One connection to the log, for one thread at a time. It reconnects after a failure."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._connection: Any = None
        self._driver: Any = sqlite3
        self._mark = "?"
        if location.url:
            import psycopg2

            self._driver, self._mark = psycopg2, "%s"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def create(self) -> None:
        """Create the table if it is not there."""
        self._run((_SCHEMA, []))

    def append(self, rows: Sequence[Row]) -> None:
        """Commit rows in one transaction.

        A commit whose answer was lost is repeated safely: a row that is already there is skipped.
        A different row in its place means that two servers share the log, and is an error.
        """
        statements = []
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            part = rows[start : start + _ROWS_AT_ONCE]
            statements.append((_insert(len(part)), list(chain(*part))))
        self._run(*statements)

    def rows(self, session: str) -> list[Row]:
        """Give a session's rows in order, as of one moment."""
        query = "SELECT * FROM nashlab_log WHERE session = ? ORDER BY position"
        return list(map(Row._make, self._run((query, [session]))))

    def opening(self, session: str) -> Row | None:
        """Give a session's first row, if the session exists."""
        query = "SELECT * FROM nashlab_log WHERE session = ? AND position = 0"
        return next(map(Row._make, self._run((query, [session]))), None)

    def sessions(self) -> list[str]:
        """Give every session's code, oldest first."""
        rows = map(Row._make, self._run(("SELECT * FROM nashlab_log WHERE position = 0", [])))
        return [row.session for row in sorted(rows, key=lambda row: row.entry().body["time"])]

    def last_positions(self) -> dict[str, dict[str, int]]:
        """Give, for each session, the position of its last entry of each kind but play."""
        query = (
            "SELECT session, kind, MAX(position) FROM nashlab_log "
            "WHERE kind NOT IN ('move', 'round') GROUP BY session, kind"
        )
        positions: dict[str, dict[str, int]] = defaultdict(dict)
        for session, kind, position in self._run((query, [])):
            positions[session][kind] = position
        return positions

    def delete(self, session: str) -> None:
        """Remove a session for good."""
        self._run(("DELETE FROM nashlab_log WHERE session = ?", [session]))

    def close(self) -> None:
        """Close the connection. The next call opens another."""
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(self._driver.Error):
                connection.close()

    def _run(self, *statements: tuple[str, list[Any]]) -> list[Any]:
        """Run statements in one transaction, and give the rows of the last."""
        try:
            self._connection = self._connection or self._connect()
            with self._connection:
                cursor = self._connection.cursor()
                for statement, values in statements:
                    cursor.execute(statement.replace("?", self._mark), values)
                return list(cursor.fetchall()) if cursor.description else []
        except (self._driver.DatabaseError, self._driver.InterfaceError) as error:
            self.close()
            raise LogUnavailableError(str(error).strip()) from error

    def _connect(self) -> Any:
        if self._location.url:
            return self._driver.connect(
                self._location.url,
                connect_timeout=_BUSY_SECONDS,
                tcp_user_timeout=1000 * _BUSY_SECONDS,
            )
        path = self._location.folder / SQLITE_FILE
        # Each number of rows is a statement of its own, and the default cache would grow to 50 MB.
        connection = sqlite3.connect(
            path, timeout=_BUSY_SECONDS, check_same_thread=False, cached_statements=8
        )
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        return connection
