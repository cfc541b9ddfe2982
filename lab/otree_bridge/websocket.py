"""The server side of a websocket: the `websockets` library's parser, joined to uvicorn and ASGI.

The uvicorn that oTree pins compresses every message, accepts a megabyte from anyone, and makes a
sender wait for a slow reader, so one bad phone would hold up a broadcast. Here a send never waits.
"""

import asyncio
import logging
from collections.abc import AsyncIterable
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import unquote

from starlette.types import Message
from uvicorn.protocols.utils import get_local_addr, get_remote_addr
from websockets.connection import OPEN, SEND_EOF
from websockets.frames import OP_BINARY, OP_CONT, OP_TEXT, Frame
from websockets.http11 import Request
from websockets.server import ServerConnection

MAX_MESSAGE_BYTES = 4096
MAX_UNREAD_MESSAGES = 500
MAX_UNSENT_BYTES = 8 * 2**20
PING_SECONDS = 15  # a connection that is silent for a whole interval after a ping is dropped

NORMAL, LOST, NOT_TEXT, FLOODING, SERVER_ERROR = 1000, 1006, 1007, 1008, 1011

logger = logging.getLogger(__name__)


class WebSocketConnection(asyncio.Protocol):
    """Uvicorn makes one for each upgrade request; handlers find it in `scope["connection"]`."""

    def __init__(self, config: Any, server_state: Any) -> None:
        self._app = config.loaded_app
        self._server_state = server_state
        self._parser = ServerConnection(max_size=MAX_MESSAGE_BYTES)
        self._max_burst = 4 * MAX_MESSAGE_BYTES
        self._fragments: list[Frame] = []
        self._inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._request: Request | None = None
        self._ending: Message | None = None
        self._heard = True
        self._writable = asyncio.Event()
        self._writable.set()

    def accept_messages_up_to(self, size: int) -> None:
        self._parser.max_size, self._max_burst = size, 4 * size

    async def stream_text(self, pieces: AsyncIterable[str]) -> None:
        """Send one long message in pieces, as fast as the client reads them."""
        self._write(Frame(OP_TEXT, b"", fin=False))
        async for piece in pieces:
            if self._ending:
                return
            self._write(Frame(OP_CONT, piece.encode(), fin=False))
            await self._writable.wait()
        self._write(Frame(OP_CONT, b""))

    # Called by the transport and by uvicorn

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._keep_alive)

    def data_received(self, data: bytes) -> None:
        self._heard = True
        # Only the start of a flood is parsed, since the loop can do nothing else meanwhile.
        burst = self._max_burst if self._request else len(data)
        self._parser.receive_data(data[:burst])
        for event in self._parser.events_received():
            if isinstance(event, Request):
                self._start_handler(event)
            elif isinstance(event, Frame) and event.opcode in (OP_TEXT, OP_BINARY, OP_CONT):
                self._collect(event)
        if len(data) > burst or self._inbox.qsize() > MAX_UNREAD_MESSAGES:
            self._fail(FLOODING)
        if self._parser.close_sent:
            self._end(self._parser.close_sent.code)
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self._server_state.connections.discard(self)
        self._timer.cancel()
        self._end(LOST)

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()

    def shutdown(self) -> None:
        self._transport.abort()

    # The ASGI side

    def _start_handler(self, request: Request) -> None:
        self._request = request
        path, _, query = request.path.partition("?")
        scope = {
            "type": "websocket",
            "scheme": "ws",
            "server": get_local_addr(self._transport),
            "client": get_remote_addr(self._transport),
            "root_path": "",
            "path": unquote(path),
            "query_string": query.encode(errors="surrogateescape"),
            "headers": [
                (name.lower().encode(), value.encode(errors="surrogateescape"))
                for name, value in request.headers.raw_items()
            ],
            "connection": self,
        }
        self._inbox.put_nowait({"type": "websocket.connect"})
        task = asyncio.create_task(self._handle(scope))
        self._server_state.connections.add(self)
        self._server_state.tasks.add(task)
        task.add_done_callback(self._server_state.tasks.discard)

    async def _handle(self, scope: Message) -> None:
        try:
            await self._app(scope, self._receive, self._send)
        except Exception:
            logger.exception("Error in the handler of a websocket")
            self._close(SERVER_ERROR)
        else:
            self._close(NORMAL)

    async def _receive(self) -> Message:
        if self._ending and self._inbox.empty():
            return self._ending
        return await self._inbox.get()

    async def _send(self, message: Message) -> None:
        if message["type"] == "websocket.send":
            if (text := message.get("text")) is not None:
                self._write(Frame(OP_TEXT, text.encode()))
            else:
                self._write(Frame(OP_BINARY, message["bytes"]))
        elif message["type"] == "websocket.close":
            self._close(message.get("code", NORMAL))
        elif self._request and not self._ending:
            self._parser.send_response(self._parser.accept(self._request))
            self._flush()

    def _collect(self, frame: Frame) -> None:
        self._fragments.append(frame)
        if len(self._fragments) > MAX_UNREAD_MESSAGES:
            self._fail(FLOODING)
        if not frame.fin or self._ending:
            return
        fragments, self._fragments = self._fragments, []
        data = b"".join([fragment.data for fragment in fragments])
        try:
            content = {"text": data.decode()} if fragments[0].opcode is OP_TEXT else {"bytes": data}
        except UnicodeDecodeError:
            self._fail(NOT_TEXT)
        else:
            self._inbox.put_nowait({"type": "websocket.receive", **content})

    # Writing and closing

    def _write(self, frame: Frame) -> None:
        if self._ending or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self._transport.abort()
        else:
            self._transport.write(frame.serialize(mask=False))

    def _flush(self) -> None:
        for data in self._parser.data_to_send():
            if self._transport.is_closing():
                return
            if data == SEND_EOF:
                # Closing outright could reset the connection before the client has read why.
                self._transport.write_eof()
            else:
                self._transport.write(data)

    def _close(self, code: int) -> None:
        if self._ending:
            return
        if self._parser.state is OPEN:
            self._parser.send_close(code)
        elif not self._parser.eof_sent:
            self._parser.send_response(self._parser.reject(HTTPStatus.FORBIDDEN, "Refused.\n"))
        self._end(code)
        self._flush()

    def _fail(self, code: int) -> None:
        if not self._parser.eof_sent:
            self._parser.fail(code)
            self._end(code)

    def _end(self, code: int) -> None:
        if not self._ending:
            self._ending = {"type": "websocket.disconnect", "code": code}
            self._inbox.put_nowait(self._ending)
            self._writable.set()

    def _keep_alive(self) -> None:
        if self._ending or not self._heard:
            self._transport.abort()
            return
        self._heard = False
        if self._parser.state is OPEN:
            self._parser.send_ping(b"")
            self._flush()
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._keep_alive)
