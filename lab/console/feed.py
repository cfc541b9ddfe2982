"""Keeps one screen up to date.

A feed looks at its session now and then, and play never calls it. So play costs the same with or
without a console, and a thousand moves between two looks are one message.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lab.live.journal import GONE, Connection
from lab.live.session import LiveSession
from records.log import encode_json

# Within these limits, a larger session is looked at less often, to keep to a share of the time.
SHORTEST_REST_SECONDS, LONGEST_REST_SECONDS = 0.4, 2.0
TIME_SHARE = 0.02
SERVER_ERROR = 1011

Sections = dict[str, Any]

logger = logging.getLogger(__name__)


class Feed:
    """Sends the sections that have changed, once all that they tell of is committed."""

    def __init__(self, session: LiveSession, tab: Connection, look: Callable[[], Sections]) -> None:
        self._ledger = session.ledger
        self._tab = tab
        self._look = look
        self._sent: Sections = {}
        self._failure: str | None = None
        self._delivered = asyncio.Event()
        self._delivered.set()
        self._hurried = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Begin with every section."""
        self._task = asyncio.create_task(self._run())

    def hurry(self) -> None:
        """Look again at once, to show what an action did."""
        self._hurried.set()

    def stop(self) -> None:
        """End the feed, for a screen that has gone."""
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        try:
            while not self._ledger.closed:
                self._hurried.clear()
                await self._tell_of_database()
                began = time.thread_time()
                if self._delivered.is_set():  # Or messages would pile up while commits fail.
                    self._send_changes()
                earned = (time.thread_time() - began) / TIME_SHARE
                rest = min(max(earned, SHORTEST_REST_SECONDS), LONGEST_REST_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(rest):
                        await self._hurried.wait()
            self._tab.close(GONE)
        except Exception:  # A screen that stood still would look like a quiet session.
            logger.exception("A console's feed failed.")
            self._tab.close(SERVER_ERROR)

    async def _tell_of_database(self) -> None:
        """This alone goes past the journal, which holds everything back while it applies."""
        if (failure := self._ledger.journal.failure) != self._failure:
            self._failure = failure
            await self._tab.send(encode_json({"type": "database", "failure": failure}))

    def _send_changes(self) -> None:
        sections = self._look()
        changed = {k: v for k, v in sections.items() if k not in self._sent or v != self._sent[k]}
        self._sent = sections
        if changed:
            self._delivered.clear()
            self._ledger.journal.send(self._tab, encode_json({"type": "view", **changed}))
            self._ledger.journal.then(self._delivered.set)
