"""A round's deadline."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from lab.live.journal import Journal

# A move made in the last moment is still on its way when the browser's countdown ends.
TRANSIT_SECONDS = 0.3


class Clock:
    """Starts only once people have been told, so that a slow database costs nobody time."""

    def __init__(self, journal: Journal, on_deadline: Callable[[], None]) -> None:
        self.running = False
        self._journal = journal
        self._on_deadline = on_deadline
        self._seconds: float | None = None
        self._started: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._starts = 0

    @property
    def elapsed(self) -> float:
        """Seconds since the round was opened."""
        return 0.0 if self._started is None else time.monotonic() - self._started

    @property
    def seconds_left(self) -> float | None:
        """The time to choose, if there is a deadline."""
        if not self.running or self._seconds is None:
            return None
        return round(max(self._seconds - self.elapsed, 0.0), 2)

    def start(self, seconds: float | None) -> None:
        """Open a round with a fresh deadline, or with none."""
        self.stop()
        self.running, self._seconds = True, seconds
        self._journal.then(partial(self._run, self._starts))

    def stop(self) -> None:
        """Cancel the deadline."""
        self.running, self._started = False, None
        self._starts += 1
        if self._timer:
            self._timer.cancel()

    def _run(self, start: int) -> None:
        if start != self._starts:
            return
        self._started = time.monotonic()
        if self._seconds is not None:
            delay = self._seconds + TRANSIT_SECONDS
            self._timer = asyncio.get_running_loop().call_later(delay, self._on_deadline)
