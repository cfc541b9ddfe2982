"""The console's socket."""

from starlette.types import Receive, Scope, Send

from lab.console.actions import answer
from lab.live.journal import GONE
from lab.play_socket import Tab
from lab.runtime import runtime
from records.log import encode_json


async def serve_console(scope: Scope, receive: Receive, send: Send) -> None:
    """Take the experimenter's actions."""
    await receive()
    code = scope["path_params"]["session"]
    session = await runtime.session(code) if code.isalnum() else None
    await send({"type": "websocket.accept"})
    tab = Tab(send)
    if session is None:
        tab.close(GONE)
        return
    while (event := await receive())["type"] == "websocket.receive":
        runtime.journal.send(tab, encode_json(answer(session, event.get("text") or "")))
