"""oTree's database: one piece of work at a time, on a thread of its own.

oTree has a single connection, guarded by `lock2`, and queries it from the event loop. Play shares
that loop, so the bridge takes the same lock and does the work elsewhere.
"""

import asyncio
import atexit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import otree.database
import sqlalchemy
from otree.middleware import lock2

from .patching import replace

Result = TypeVar("Result")

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="otree")


async def in_database(work: Callable[[], Result]) -> Result:
    """Run `work` in one oTree transaction, which is committed before this returns."""

    def transaction() -> Result:
        with otree.database.session_scope():
            return work()

    async def locked() -> Result:
        async with lock2:
            return await asyncio.get_running_loop().run_in_executor(_thread, transaction)

    # A thread cannot be cancelled, so a cancelled caller must not release the lock under it.
    return await asyncio.shield(locked())


def in_memory() -> bool:
    """Whether a crash would lose oTree's sessions, as under `otree devserver` and `otree test`."""
    return bool(otree.database.IN_MEMORY)


def install() -> None:
    # oTree opened its SQLite file on import, before we moved to the data folder.
    otree.database.sqlite_disk_conn.close()
    connection = otree.database.get_disk_conn()
    replace(otree.database, "sqlite_disk_conn", connection)

    url = otree.database.engine.url
    if url.get_backend_name() != "sqlite":
        # oTree's StaticPool never replaces a broken connection; this pool tests it before each use.
        engine = sqlalchemy.create_engine(
            url, pool_pre_ping=True, connect_args={"connect_timeout": 5}
        )
        otree.database.DBSession.configure(bind=engine)
    elif not in_memory():
        # As durable as the default journal, with one sync to a commit instead of several.
        connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
        atexit.register(connection.close)  # which folds the -wal file back into the database
