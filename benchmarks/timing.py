"""One way to time work, for nashlab and the peers alike. It needs only the standard library."""

import statistics
import time
from collections.abc import Callable
from typing import Any, NamedTuple


class Timed(NamedTuple):
    seconds: float
    result: Any


def cpu_time(work: Callable[[], Any], repeat_for: float = 1.0) -> Timed:
    """Give the median CPU time of `work`, run again and again until `repeat_for` seconds are up.

    The caller warms up first, so that imports and compilation are left out.
    """
    times: list[float] = []
    while not times or sum(times) < repeat_for:
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return Timed(statistics.median(times), result)


def wall_time(work: Callable[[], Any]) -> Timed:
    """Give the time that someone waits for one run of `work`."""
    start = time.perf_counter()
    result = work()
    return Timed(time.perf_counter() - start, result)
