"""Participants on uproot."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.environments import UPROOT
from benchmarks.load.crowd import Crowd
from benchmarks.load.room import Room
from benchmarks.load.servers import peer_server, project_copy, query
from games.arrays import Array
from tests.support.server import LabServer


@dataclass
class UprootRoom(Room):
    database: Path
    names: list[str]
    acknowledgement = b'"stored"'

    def move(self, round_number: int, choice: int) -> bytes:
        call = {"mname": "choose", "args": [round_number, choice], "kwargs": {}}
        return json.dumps({"endpoint": "invoke", "payload": call, "future": round_number}).encode()

    def stored_choices(self) -> Array:
        choices = {name: [] for name in self.names}
        moves = "SELECT namespace, value FROM uproot_values WHERE field = 'move' ORDER BY seq"
        for namespace, value in query(self.database, moves):
            # A stored value is one byte for its type, then JSON.
            choices[namespace.rpartition("/")[2]].append(json.loads(value[1:])[1])
        return np.array(list(choices.values())).T


@contextmanager
def uproot_room(players: int) -> Iterator[UprootRoom]:
    key, names = secrets.token_urlsafe(), [f"p{number}" for number in range(players)]
    command = ["python", "main.py", "run", "--host", "127.0.0.1", "--port", "{port}"]
    with (
        project_copy("uproot_project") as project,
        peer_server(UPROOT, project, command, BENCHMARK_KEY=key) as server,
        Crowd(server) as crowd,
    ):
        session = {"config": "minority", "n_players": players, "sname": "game", "unames": names}
        server.visitor().post(
            "/admin/api/v1/sessions/", json=session, headers={"Authorization": f"Bearer {key}"}
        ).raise_for_status()
        for name in names:
            _open_page(server, name)
            crowd.join(f"/ws/game/{name}/")
        yield UprootRoom(server, crowd, project / "uproot.sqlite3", names)


def _open_page(server: LabServer, name: str) -> None:
    """uproot's first page submits itself by a script."""
    browser, path = server.visitor(), f"/p/game/{name}/"
    key = re.search(r'"key": ?"([^"]+)"', browser.get(path).text)[1]
    form = {"_uproot_from": -1, "_uproot_csrf": f"game+{name}+{key}"}
    browser.post(path, form).raise_for_status()
