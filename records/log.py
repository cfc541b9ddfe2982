"""The log: an append-only table that holds everything that happened in every session.

It has its own connection, so that play never waits for oTree's. Each row carries the version of
its format; `docs/data.md` lists the kinds of entry.
"""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from games.errors import UserError

FORMAT = 1
SQLITE_FILE = "nashlab.sqlite3"

_COLUMNS = "session, position, kind, format, body"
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
_ROWS_PER_STATEMENT = 1000
_BUSY_SECONDS = 30

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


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
        return cls(session, position, entry.kind, FORMAT, _encode(entry.body))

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
        url = os.environ.get("DATABASE_URL", "")
        return cls(folder, url if url.startswith("postgres") else None)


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

    def create(self) -> None:
        """Create the table if it is not there."""
        self._run([(_SCHEMA, ())])

    def append(self, rows: Sequence[Row]) -> None:
        """Commit rows in one transaction.

        A commit whose answer was lost is repeated safely: a row that is already there is skipped.
        A different row in its place means that two servers share the log, and is an error.
        """
        placeholders = f"({', '.join([self._mark] * len(Row._fields))})"
        statements = []
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            part = rows[start : start + _ROWS_PER_STATEMENT]
            statements.append(
                (
                    f"INSERT INTO nashlab_log ({_COLUMNS}) "  # noqa: S608 - no user's text in it
                    f"VALUES {', '.join([placeholders] * len(part))} "
                    "ON CONFLICT (session, position) DO UPDATE SET body = "
                    "CASE WHEN nashlab_log.body = excluded.body THEN excluded.body END",
                    [value for row in part for value in row],
                )
            )
        self._run(statements)

    def rows(self, session: str, *, without_moves: bool = False) -> list[Row]:
        """Give a session's rows in order, as of one moment."""
        only = "AND kind <> 'move'" if without_moves else ""
        query = (
            f"SELECT {_COLUMNS} FROM nashlab_log "  # noqa: S608 - no user's text in it
            f"WHERE session = {self._mark} {only} ORDER BY position"
        )
        return list(map(Row._make, self._run([(query, (session,))])))

    def openings(self) -> Iterator[tuple[str, Entry]]:
        """Give each session's code and first entry, oldest first."""
        query = f"SELECT {_COLUMNS} FROM nashlab_log WHERE position = 0"  # noqa: S608
        found = [(row.session, row.entry()) for row in map(Row._make, self._run([(query, ())]))]
        return iter(sorted(found, key=lambda opening: opening[1].body["time"]))

    def delete(self, session: str) -> None:
        """Remove a session for good."""
        query = f"DELETE FROM nashlab_log WHERE session = {self._mark}"  # noqa: S608
        self._run([(query, (session,))])

    def close(self) -> None:
        """Close the connection. The next call opens another."""
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(self._driver.Error):
                connection.close()

    def _run(self, statements: Sequence[tuple[str, Sequence[Any]]]) -> list[Any]:
        """Run statements in one transaction, and give the rows of the last."""
        try:
            self._connection = self._connection or self._connect()
            with self._connection, closing(self._connection.cursor()) as cursor:
                for statement, values in statements:
                    cursor.execute(statement, values)
                return list(cursor.fetchall()) if cursor.description else []
        except (self._driver.DatabaseError, self._driver.InterfaceError) as error:
            self.close()
            raise LogUnavailableError(str(error).strip()) from error

    def _connect(self) -> Any:
        if self._location.url:
            return self._driver.connect(self._location.url, connect_timeout=_BUSY_SECONDS)
        path = self._location.folder / SQLITE_FILE
        connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        return connection
