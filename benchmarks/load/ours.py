"""Participants on nashlab's server, who follow `docs/protocol.md`."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import pandas as pd

import nashlab
from benchmarks.load.crowd import Crowd
from benchmarks.load.room import Room
from benchmarks.load.servers import query
from games.arrays import Array
from records.log import SQLITE_FILE
from tests.support.server import PATIENCE_SECONDS, LabServer


@dataclass
class OurRoom(Room):
    session: str
    participants: list[str]
    acknowledgement = b'"type":"turn"'

    def move(self, round_number: int, choice: int) -> bytes:
        return b'{"type":"move","stage":0,"round":%d,"move":%d}' % (round_number, choice)

    def stored_choices(self) -> Array:
        moves = exported_moves(self.server, self.session).query("actor == 'human'")
        actions = moves.pivot(index="round", columns="participant", values="action")
        return actions[self.participants].isin(["B", "out"]).to_numpy(int)


@contextmanager
def our_room(server: LabServer, preset: str, players: int, **settings: Any) -> Iterator[OurRoom]:
    """Take people through the page, the lobby and the instructions to the first round."""
    session = server.create_session(preset, players, quiz=False, deadline="none", **settings)
    participants = server.participant_codes(session)
    with Crowd(server) as crowd:
        for code in participants:
            server.visitor().get(server.start_url(code)).raise_for_status()
            crowd.join(f"/play/{session}/{code}")
        crowd.wait_for(b'"phase":"instructions"', range(players))
        for player in range(players):
            crowd.send(player, b'{"type":"ready","stage":0}')
        crowd.wait_for(b'"phase":"play"', range(players))
        yield OurRoom(server, crowd, session, participants)


def play_bots(server: LabServer, preset: str, **settings: Any) -> str:
    """Create a session with only bots, and give its code once its last entry is committed."""
    session = server.create_session(preset, 0, bots_only=True, **settings)
    last_entry = (
        f"SELECT kind FROM nashlab_log WHERE session = '{session}' ORDER BY position DESC LIMIT 1"
    )
    deadline = time.monotonic() + PATIENCE_SECONDS
    while query(server.data / SQLITE_FILE, last_entry) != [("started",)]:
        if time.monotonic() > deadline:
            raise TimeoutError(f"The bots did not finish:\n{server.log()}")
        time.sleep(0.002)
    return session


def exported_moves(server: LabServer, session: str) -> pd.DataFrame:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict("os.environ", DATABASE_URL=server.database_url or ""),
    ):
        nashlab.export(folder, data=server.data, sessions=[session])
        columns = ["group", "round", "participant", "actor", "action"]
        return pd.read_csv(Path(folder, "moves.csv"), usecols=columns, dtype={"participant": str})
