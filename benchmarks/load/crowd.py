"""Many websocket clients in one thread, at a few microseconds a message.

A library's client costs about as much per message as nashlab's server does, and would be half of
what is measured. So a library shakes hands, and from then on frames are read and written here.
"""

import resource
import selectors
import time
from collections.abc import Iterable, Iterator
from typing import Self

from tests.support.server import PATIENCE_SECONDS, LabServer

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
_LENGTH_BYTES = {126: 2, 127: 8}


class Crowd:
    """Players are numbered from 0, in the order in which they join."""

    def __init__(self, server: LabServer) -> None:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))
        self._server = server
        self._selector = selectors.DefaultSelector()
        self._sockets = []
        self._unread: list[bytes] = []
        self._last_sent = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._selector.close()
        for socket in self._sockets:
            socket.close()

    def join(self, path: str) -> None:
        """Add a player. Meanwhile the others answer pings, and drop what they are told."""
        list(self.hear(timeout=0))
        socket = self._server.socket(path).raw.sock
        socket.settimeout(None)  # With a timeout, each call would cost a second system call.
        self._selector.register(socket, selectors.EVENT_READ, len(self._sockets))
        self._sockets.append(socket)
        self._unread.append(b"")
        self._last_sent = time.monotonic()

    def send(self, player: int, message: bytes, opcode: int = TEXT) -> None:
        """Send one short frame. Its mask is zero, which leaves the message as it is."""
        assert len(message) < 126
        if opcode == TEXT:
            self._last_sent = time.monotonic()
        self._sockets[player].sendall(
            bytes((128 | opcode, 128 | len(message), 0, 0, 0, 0)) + message
        )

    def hear(self, timeout: float = 1) -> Iterator[tuple[int, bytes]]:
        """Give the messages that have come, each with its player, waiting if there are none."""
        if time.monotonic() > self._last_sent + PATIENCE_SECONDS:
            raise TimeoutError(f"The server does not answer:\n{self._server.log()[-2000:]}")
        for key, _ in self._selector.select(timeout):
            player, received = key.data, key.fileobj.recv(65536)
            data = self._unread[player] + received
            while frame := _first_frame(data):
                opcode, message, data = frame
                if opcode == PING:
                    self.send(player, message, PONG)
                elif opcode != CLOSE:
                    yield player, message
            if not received:
                raise ConnectionError(f"The server dropped player {player}.")
            self._unread[player] = data

    def wait_for(self, mark: bytes, players: Iterable[int]) -> list[bytes]:
        """Read until each of these players has had a message with `mark` in it, and give those."""
        waiting, found = set(players), []
        while waiting:
            for player, message in self.hear():
                if mark in message and player in waiting:
                    waiting.remove(player)
                    found.append(message)
        return found


def _first_frame(data: bytes) -> tuple[int, bytes, bytes] | None:
    """Give the first frame's opcode and message, and the rest, unless it is incomplete."""
    if len(data) < 2:
        return None
    start = 2 + _LENGTH_BYTES.get(data[1], 0)
    end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
    return (data[0] & 15, data[start:end], data[end:]) if len(data) >= end else None
