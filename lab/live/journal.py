"""Commits entries, and holds back every message until what it tells of is committed.

State changes at once, in plain synchronous code, so no two events ever interleave. Nobody hears of
a change before the database has it: a crash loses only what nobody was told. Entries that arrive
during one commit share the next.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Protocol

from lab.live.committer import Committer
from records.log import Location, LogUnavailableError, Row

RETRY_SECONDS = 0.5

# Why a tab is closed: see docs/protocol.md.
FLOODING, GONE, REPLACED = 1008, 4404, 4409

logger = logging.getLogger(__name__)


class Connection(Protocol):
    """One browser tab."""

    def send(self, text: str) -> Awaitable[None]:
        """Send without waiting for the other side, and without failing if it is gone."""

    def close(self, code: int) -> None:
        """Tell the tab that it is no longer served, and why."""


class Journal:
    """The one writer of the log, for all live sessions."""

    def __init__(self, location: Location) -> None:
        self.failure: str | None = None
        """Why the database refuses commits, for as long as it does."""
        self._committer = Committer(location)
        self._rows: list[Row] = []
        self._messages: list[tuple[Connection, str]] = []
        self._callbacks: list[Callable[[], object]] = []
        self._flushing: asyncio.Task[None] | None = None

    def write(self, row: Row) -> None:
        """Queue a row for the next commit."""
        self._rows.append(row)
        self._flush_soon()

    def send(self, connection: Connection, text: str) -> None:
        """Send a message once everything written so far is committed."""
        self._messages.append((connection, text))
        self._flush_soon()

    def then(self, callback: Callable[[], object]) -> None:
        """Call back once everything written so far is committed, and its messages are sent."""
        self._callbacks.append(callback)
        self._flush_soon()

    async def committed(self) -> None:
        """Wait until everything written so far is committed."""
        done = asyncio.Event()
        self.then(done.set)
        await done.wait()

    def _flush_soon(self) -> None:
        if self._flushing is None:
            self._flushing = asyncio.get_running_loop().create_task(self._flush())

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        while self._rows or self._messages or self._callbacks:
            rows, messages, callbacks = self._rows, self._messages, self._callbacks
            self._rows, self._messages, self._callbacks = [], [], []
            while rows:
                try:
                    await self._committer.commit(rows)
                except LogUnavailableError as error:
                    if self.failure is None:
                        logger.warning("Play waits for the database: %s", error)
                    self.failure = str(error)
                    await asyncio.sleep(RETRY_SECONDS)
                else:
                    rows, self.failure = [], None
            for connection, text in messages:
                await connection.send(text)
            for callback in callbacks:
                loop.call_soon(callback)
        self._flushing = None
