"""The running lab: the one journal, and the sessions that are in memory."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from lab import otree_bridge as bridge
from lab.creation import design_of
from lab.live.bot_session import play_bot_session
from lab.live.entries import opening_entry
from lab.live.journal import RETRY_SECONDS, Journal
from lab.live.ledger import Ledger
from lab.live.session import LiveSession
from lab.workers import Workers
from records.log import Location, Log, LogUnavailableError, Row
from records.payments import payment_of
from records.session import SessionRecord

SHUTDOWN_SECONDS = 5
_CHANGES_PAYMENTS = ("started", "ended", "consent")

Result = TypeVar("Result")
logger = logging.getLogger(__name__)


class Runtime:
    """Sessions are read from the log when first asked for, so a restart is quick at any size."""

    def __init__(self) -> None:
        self.bot_sessions: dict[str, asyncio.Task[None]] = {}
        """The sessions of bots that this server has played or is playing."""
        self._sessions: dict[str, asyncio.Task[LiveSession | None]] = {}
        self._payments_due: dict[str, bool] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    @cached_property
    def location(self) -> Location:
        """Where the log is. The server works in its data folder."""
        return Location.of(Path.cwd())

    @cached_property
    def journal(self) -> Journal:
        """The writer of all live sessions."""
        return Journal(self.location)

    @cached_property
    def workers(self) -> Workers:
        """The processes for heavy work."""
        return Workers()

    async def start(self) -> None:
        """Get ready to serve."""
        await self._with_log(Log.create)
        self.workers.warm_up()
        self.in_background(self._finish_interrupted_work())

    async def stop(self) -> None:
        """Commit what is queued."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.journal.committed(), SHUTDOWN_SECONDS)
        self.workers.close()

    async def open_session(
        self, code: str, config: dict[str, Any], participants: list[bridge.Participant]
    ) -> None:
        """Store a session that oTree has just created."""
        design = design_of(config)
        opening = opening_entry(design, [participant.code for participant in participants])
        self.journal.write(Row.of(code, 0, opening))
        await self.journal.committed()
        if design.session.bots_only:
            self._play_bots(code)

    async def delete_session(self, code: str) -> None:
        """Remove a session that the experimenter has deleted in oTree."""
        if session := await self.session(code):
            session.close()
        self._sessions[code] = asyncio.create_task(asyncio.sleep(0, None))
        await self.journal.committed()
        await self._with_log(lambda log: log.delete(code))
        if playing := self.bot_sessions.pop(code, None):
            await asyncio.wait([playing])
            await self._with_log(lambda log: log.delete(code))

    async def session(self, code: str) -> LiveSession | None:
        """Give a session, if it exists. Of a session of bots, only the opening is read."""
        if code not in self._sessions:
            self._sessions[code] = asyncio.create_task(self._load(code))
        return await asyncio.shield(self._sessions[code])

    def in_background(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        """Run a task that nobody waits for."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _load(self, code: str) -> LiveSession | None:
        session = None
        try:
            if session := await self._with_log(partial(self._read, code, self.journal)):
                session.resume()
            return session
        finally:
            if session is None:
                self._sessions.pop(code, None)

    def _read(self, code: str, journal: Journal, log: Log) -> LiveSession | None:
        if (opening := log.opening(code)) is None:
            return None
        rows = [opening] if SessionRecord.read([opening]).settings.bots_only else log.rows(code)
        ledger = Ledger(SessionRecord.read(rows), len(rows), journal)
        return LiveSession(ledger, partial(self._copy_payments_soon, ledger))

    async def _with_log(self, use: Callable[[Log], Result]) -> Result:
        """Use a connection of its own on a thread, waiting for a database that is down."""

        def attempt() -> Result:
            with Log(self.location) as log:
                return use(log)

        while True:
            try:
                return await asyncio.to_thread(attempt)
            except LogUnavailableError as error:
                logger.warning("Waiting for the database: %s", error)
                await asyncio.sleep(4 * RETRY_SECONDS)

    def _play_bots(self, code: str) -> None:
        job = self.workers.run(play_bot_session, self.location, code)
        self.bot_sessions[code] = self.in_background(job)

    async def _finish_interrupted_work(self) -> None:
        for code, last in (await self._with_log(Log.last_positions)).items():
            changed = max(last.get(kind, 0) for kind in _CHANGES_PAYMENTS)
            if "arrived" in last:
                if changed > last.get("payments_copied", 0) and (live := await self.session(code)):
                    live.on_payments_changed()
            elif "started" not in last and code not in self.bot_sessions:
                unplayed = await self.session(code)
                if unplayed and unplayed.record.settings.bots_only:
                    self._play_bots(code)

    def _copy_payments_soon(self, ledger: Ledger) -> None:
        if ledger.record.code not in self._payments_due:
            self.in_background(self._copy_payments(ledger))
        self._payments_due[ledger.record.code] = True

    async def _copy_payments(self, ledger: Ledger) -> None:
        """Put final payments on oTree's Payments page, also for people who have closed theirs."""
        record = ledger.record
        while self._payments_due[record.code] and not ledger.closed:
            self._payments_due[record.code] = False
            settled = (p for p in record.people.values() if not p.group or p.group.finished)
            totals = {person.code: payment_of(person, record).total for person in settled}
            await self.journal.committed()
            try:
                await bridge.set_payoffs(record.code, totals)
            except Exception:
                logger.exception("oTree's Payments page could not be updated; trying again.")
                self._payments_due[record.code] = True
                await asyncio.sleep(4 * RETRY_SECONDS)
        del self._payments_due[record.code]
        ledger.note("payments_copied")


runtime = Runtime()
