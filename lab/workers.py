"""Worker processes for heavy work, so that play never waits for it."""

import asyncio
import importlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

WORKERS = 2
NICENESS = 10

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Workers:
    """A pool that replaces itself if a worker dies, and dies with the server."""

    def __init__(self) -> None:
        self._pool = _new_pool()

    def warm_up(self) -> None:
        """Start a worker now, so that the first job does not wait for its imports."""
        self.submit(os.getpid)

    def submit(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        """Queue a module-level function. Its module must not import oTree."""
        try:
            return self._pool.submit(job, *args, **kwargs)
        except BrokenExecutor:
            self._pool = _new_pool()
            return self._pool.submit(job, *args, **kwargs)

    async def run(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Queue a function, and wait for its result."""
        return await asyncio.wrap_future(self.submit(job, *args, **kwargs))

    def close(self) -> None:
        """Stop at once. Every job can be run again."""
        self._pool.shutdown(wait=False, cancel_futures=True)
        for process in multiprocessing.active_children():
            process.terminate()


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    importlib.import_module("lab.live.bot_session")


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
