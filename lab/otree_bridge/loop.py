"""The event loop that play runs on: its start and end, and the way onto it from other threads."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Coroutine
from functools import cache
from typing import Any, TypeVar

from otree.channels.utils import channel_layer

from .patching import replace

Result = TypeVar("Result")
Callback = Callable[[], Awaitable[None]]

_at_startup: list[Callback] = []
_at_shutdown: list[Callback] = []


def on_startup(callback: Callback) -> None:
    """Await `callback` once the database is ready, before the first request or session."""
    _at_startup.append(callback)


def on_shutdown(callback: Callback) -> None:
    """Await `callback` after the last connection has closed, if the server stops in order."""
    _at_shutdown.append(callback)


async def start_up() -> None:
    while _at_startup:
        await _at_startup.pop(0)()


async def shut_down() -> None:
    while _at_shutdown:
        await _at_shutdown.pop()()


@cache
def server_loop() -> asyncio.AbstractEventLoop:
    """The one loop. It is made the current one so that `otree test`'s client uses it too."""
    if sys.platform == "win32":
        loop = asyncio.new_event_loop()
    else:
        import uvloop

        loop = uvloop.new_event_loop()
    asyncio.set_event_loop(loop)
    return loop


def run(coroutine: Coroutine[Any, Any, Result]) -> Result:
    """Run a coroutine on the server's loop from plain code, such as a page method or a test bot.

    Page methods hold oTree's lock, so a coroutine of theirs must not wait for the database.
    """
    loop = server_loop()
    if loop.is_running():
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result()
    return loop.run_until_complete(coroutine)


def install() -> None:
    def send_from_any_thread(group: str, data: object) -> None:
        asyncio.run_coroutine_threadsafe(channel_layer.send(group, data), server_loop())

    # oTree's version writes to sockets from whichever thread its view runs on.
    replace(channel_layer, "sync_send", send_from_any_thread)
