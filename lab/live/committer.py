"""The thread that commits, so that the event loop never waits for a disk or a database.

People move one at a time, so most moves are a commit of their own. An executor's locks and chained
futures would add a sixth to the cost of each.
"""

import asyncio
import weakref
from queue import SimpleQueue
from threading import Thread

from records.log import Location, Log, Row

_Jobs = SimpleQueue[tuple[list[Row], asyncio.Future[None]] | None]


class Committer:
    """Has one connection to the log, and commits in the order asked."""

    def __init__(self, location: Location) -> None:
        self._jobs: _Jobs = SimpleQueue()
        Thread(target=_work, args=(Log(location), self._jobs), name="journal", daemon=True).start()
        weakref.finalize(self, self._jobs.put, None)

    def commit(self, rows: list[Row]) -> asyncio.Future[None]:
        """Append rows in one transaction. The future raises whatever the log does."""
        done = asyncio.get_running_loop().create_future()
        self._jobs.put((rows, done))
        return done


def _work(log: Log, jobs: _Jobs) -> None:
    with log:
        while job := jobs.get():
            rows, done = job
            failure = None
            try:
                log.append(rows)
            except Exception as error:
                failure = error
            done.get_loop().call_soon_threadsafe(_settle, done, failure)


def _settle(done: asyncio.Future[None], failure: Exception | None) -> None:
    if done.cancelled():
        return
    if failure:
        done.set_exception(failure)
    else:
        done.set_result(None)
