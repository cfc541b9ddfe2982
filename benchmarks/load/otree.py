"""Participants on plain oTree, with `live_method` or with wait pages."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from requests import Response

from benchmarks.environments import OTREE
from benchmarks.figures import require
from benchmarks.load.crowd import Crowd
from benchmarks.load.room import Room
from benchmarks.load.servers import peer_server, project_copy, query
from games.arrays import Array
from tests.support.server import LabServer


@dataclass
class LiveMethodRoom(Room):
    database: Path
    players: int
    acknowledgement = b'"stored"'

    def move(self, round_number: int, choice: int) -> bytes:
        return json.dumps({"round": round_number, "choice": choice}).encode()

    def stored_choices(self) -> Array:
        # oTree answers before it commits. A page load waits for that commit.
        self.server.visitor().get("/demo").raise_for_status()
        moves = query(
            self.database, "SELECT choice FROM live_game_move ORDER BY game_round, player_id"
        )
        return np.reshape(moves, (-1, self.players))


@dataclass
class WaitPageRoom:
    """Loads pages as a browser would, but for their static files and oTree's auto-advance."""

    server: LabServer
    database: Path
    pages: list[Response]

    def play_round(self, choices: list[int]) -> None:
        browser = self.server.visitor()
        *others, last = range(len(choices))
        with Crowd(self.server) as crowd:
            for player in others:
                self.pages[player] = browser.post(
                    self.pages[player].url, {"choice": choices[player]}
                )
                crowd.join(_socket_path(self.pages[player], "wait_page"))
            self.pages[last] = browser.post(self.pages[last].url, {"choice": choices[last]})
            crowd.wait_for(b'"ready"', others)
        for player in others:
            self.pages[player] = browser.get(self.pages[player].url)
        told = f"{choices.count(0)} chose A"
        require(all(told in page.text for page in self.pages), "A page had a wrong result.")

    def stored_choices(self) -> Array:
        moves = "SELECT choice FROM wait_game_player WHERE choice >= 0 ORDER BY round_number, id"
        return np.reshape(query(self.database, moves), (-1, len(self.pages)))


@contextmanager
def live_method_room(players: int) -> Iterator[LiveMethodRoom]:
    with (
        _session("live_game", players, rounds=1) as (server, database, pages),
        Crowd(server) as crowd,
    ):
        for page in pages:
            crowd.join(_socket_path(page, "live"))
        yield LiveMethodRoom(server, crowd, database, players)


@contextmanager
def wait_page_room(players: int, rounds: int) -> Iterator[WaitPageRoom]:
    """The session has one more round, whose page shows the last result."""
    with _session("wait_game", players, rounds + 1) as opened:
        yield WaitPageRoom(*opened)


@contextmanager
def _session(
    app: str, players: int, rounds: int
) -> Iterator[tuple[LabServer, Path, list[Response]]]:
    command = ["otree", "prodserver", "127.0.0.1:{port}"]
    env = {"OTREE_PRODUCTION": "1", "OTREE_REST_KEY": "unused", "BENCHMARK_ROUNDS": str(rounds)}
    with (
        project_copy("otree_project") as project,
        peer_server(OTREE, project, command, **env) as server,
    ):
        codes = server.participant_codes(server.create_session(app, players))
        pages = [server.visitor().get(server.start_url(code)) for code in codes]
        yield server, project / "db.sqlite3", pages


def _socket_path(page: Response, name: str) -> str:
    return html.unescape(re.search(rf'"(/{name}\?[^"]+)"', page.text)[1])
