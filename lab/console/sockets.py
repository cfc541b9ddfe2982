"""The sockets of the console and the projector. `docs/protocol.md` describes them."""

from starlette.types import Receive, Scope, Send

from lab.console.actions import PONG, answer
from lab.console.feed import Feed
from lab.console.overview import BotOverview, Overview
from lab.console.projection import Projection
from lab.live.journal import GONE
from lab.live.session import LiveSession
from lab.play_socket import Tab
from lab.runtime import runtime
from records.log import encode_json


async def serve_console(scope: Scope, receive: Receive, send: Send) -> None:
    """Take the experimenter's actions and, if the address ends in `?watch`, keep them informed."""
    if not (session := await _accept(scope, receive, send)):
        return
    tab = Tab(send)
    overview = BotOverview(session) if session.record.settings.bots_only else Overview(session)
    feed = Feed(session, tab, overview.sections)
    if scope["query_string"] == b"watch":
        feed.start()
    try:
        while (event := await receive())["type"] == "websocket.receive":
            if (reply := answer(session, event.get("text") or "")) is PONG:
                await tab.send(encode_json(PONG))  # Even while the database is down.
            else:
                runtime.journal.send(tab, encode_json(reply))
                feed.hurry()
    finally:
        feed.stop()


async def serve_projector(scope: Scope, receive: Receive, send: Send) -> None:
    """Keep a projector informed. It takes no actions."""
    if not (session := await _accept(scope, receive, send)):
        return
    tab = Tab(send)
    feed = Feed(session, tab, Projection(session).sections)
    feed.start()
    try:
        while (await receive())["type"] == "websocket.receive":
            await tab.send(encode_json(PONG))
    finally:
        feed.stop()


async def _accept(scope: Scope, receive: Receive, send: Send) -> LiveSession | None:
    await receive()
    code = scope["path_params"]["session"]
    session = await runtime.session(code) if code.isalnum() else None
    await send({"type": "websocket.accept"})
    if session is None:
        await send({"type": "websocket.close", "code": GONE})
    return session
