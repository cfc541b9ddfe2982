"""The experimenter on nashlab's server, who sends what the admin pages would."""

import json
import time
from collections.abc import Callable
from typing import Any

from benchmarks.load.crowd import PING
from games.presets import PRESETS
from tests.support.server import LabServer, Socket

REPORT_PATIENCE_SECONDS = 600


class Admin:
    """Each method returns once the page would show that its work is done."""

    def __init__(self, server: LabServer) -> None:
        self._server = server
        self._browser = server.admin()

    def page(self, path: str) -> bytes:
        response = self._browser.get(path)
        response.raise_for_status()
        return response.content

    def create(self, preset: str, places: int, **settings: Any) -> str:
        """Send oTree's form, and give the session's code."""
        values = PRESETS[preset].form_values | settings
        fields = {f"{preset}.{key}": str(value) for key, value in values.items() if value}
        with self._socket("/create_session") as socket:
            socket.send({"session_config": preset, "num_participants": str(places), **fields})
            reply = socket.receive()
        if "session_url" not in reply:
            raise RuntimeError(f"The form was refused: {reply}")
        return reply["session_url"].rpartition("/")[2]

    def watch(self, session: str, until: Callable[[dict[str, Any]], object]) -> None:
        """Open the console, and wait until its view passes a test."""
        self.page(f"/console/{session}")
        with self._socket(f"/console/{session}/socket?watch") as socket:
            view = socket.receive()
            while not until(view):
                view |= socket.receive()

    def play_bots(self, preset: str, **settings: Any) -> str:
        """Create a session with only bots, and wait for its charts."""
        session = self.create(preset, 1, bots_only=True, **settings)
        self.watch(session, until=lambda view: view["charts"])
        return session

    def export(self, app: str) -> str:
        """Give a game's moves in all sessions, from oTree's export page."""
        with self._socket("/export") as socket:
            socket.send({"app_name": app, "is_custom": True})
            # The client's own way of joining frames takes quadratic time.
            frames = [socket.raw.recv_frame()]
            while not frames[-1].fin or frames[-1].opcode == PING:
                frames.append(socket.raw.recv_frame())
                if frames[-1].opcode == PING:
                    socket.raw.pong()
        return json.loads(b"".join(frame.data for frame in frames))["data"]

    def report(self, session: str) -> None:
        path, deadline = f"/console/{session}/report", time.monotonic() + REPORT_PATIENCE_SECONDS
        page = self._browser.post(path)
        while "refresh" in page.headers and time.monotonic() < deadline:
            time.sleep(0.2)
            page = self._browser.get(path)
        if not page.url.endswith("report.html"):
            raise RuntimeError(f"There is no report:\n{page.text}")

    def _socket(self, path: str) -> Socket:
        return self._server.socket(path, cookie=f"session={self._browser.cookies['session']}")
