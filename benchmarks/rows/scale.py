"""A thousand clients who move the moment that they hear a result, so the server never rests."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.figures import Figure, digits, duration
from benchmarks.load.ours import OurRoom, exported_moves, our_room
from benchmarks.load.servers import megabytes, our_server
from games.arrays import Array
from tests.support.postgres import PostgresCluster

LAYOUTS = {"one group": "minority_classroom", "groups of 6": "market_entry_aggregate"}
P95_SECONDS = 0.25
EARLY_ROUND = 5
# One round is too noisy to compare, so each end of the game is the median of this many.
WINDOW = 15
# "No slower" and "flat" allow for this much noise.
ALLOWANCE = 1.1


class Played(NamedTuple):
    """When each move was sent and its result heard, (rounds, players), and the server's memory."""

    sent: Array
    heard: Array
    early_megabytes: float
    late_megabytes: float


def figures(quick: bool) -> Iterator[Figure]:
    players, rounds = (200, 40) if quick else (1000, 200)
    choices = np.random.default_rng(1).integers(2, size=(rounds, players))
    with PostgresCluster() as cluster:
        for database in ("SQLite", "PostgreSQL"):
            for layout, preset in LAYOUTS.items():
                url = cluster.new_database() if database == "PostgreSQL" else None
                with (
                    our_server(url) as server,
                    our_room(server, preset, players, rounds=rounds) as room,
                ):
                    played = _play(room, choices)
                    work = f"{players:,} clients, {layout}, {database}"
                    yield from _judge(work, room, choices, played)


def _play(room: OurRoom, choices: Array) -> Played:
    rounds, players = choices.shape
    moves = [[room.move(number, choice) for choice in (0, 1)] for number in range(1, rounds + 1)]
    choices_of = choices.T.tolist()
    sent, heard = [[] for _ in range(players)], [[] for _ in range(players)]
    memory = []

    def move(player: int) -> None:
        index = len(sent[player])
        if player == 0 and index + 1 in (EARLY_ROUND, rounds):
            memory.append(megabytes(room.server))
        sent[player].append(time.perf_counter())
        room.crowd.send(player, moves[index][choices_of[player][index]])

    for player in range(players):
        move(player)
    playing = players
    while playing:
        # All that has come is read before anyone moves, so that sending delays no reading.
        told = [
            (player, time.perf_counter())
            for player, message in room.crowd.hear()
            if message.startswith(b'{"type":"result"')
        ]
        for player, moment in told:
            heard[player].append(moment)
            if len(heard[player]) < rounds:
                move(player)
            else:
                playing -= 1
    return Played(np.transpose(sent), np.transpose(heard), *memory)


def _judge(work: str, room: OurRoom, choices: Array, played: Played) -> Iterator[Figure]:
    stored = room.stored_choices()
    kept = int((stored == choices).sum()) if stored.shape == choices.shape else 0
    lost = choices.size - kept
    yield Figure(
        f"{work}: moves exported",
        f"{kept:,}",
        f"{choices.size:,} sent",
        f"{lost} lost",
        "0 lost",
        not lost,
    )

    moves = exported_moves(room.server, room.session)
    group = moves.groupby("participant")["group"].first()[room.participants].to_numpy()
    last_move = pd.DataFrame(played.sent.T).groupby(group).transform("max").to_numpy().T
    waits = played.heard - last_move
    p95 = np.percentile(waits, 95)
    target = f"under {duration(P95_SECONDS)}"
    yield Figure(
        f"{work}: p95, last move to result", duration(p95), "", "", target, bool(p95 < P95_SECONDS)
    )

    lengths = np.diff(played.heard, axis=0, prepend=np.nan)
    early = np.median(lengths[EARLY_ROUND - 1 :][:WINDOW])
    yield _growth(f"{work}: the last rounds", np.median(lengths[-WINDOW:]), early, duration)
    late, early = played.late_megabytes, played.early_megabytes
    yield _growth(f"{work}: memory at the end", late, early, lambda size: f"{digits(size)} MB")


def _growth(work: str, late: float, early: float, write) -> Figure:
    ratio, before = float(late / early), f"at round {EARLY_ROUND}: {write(early)}"
    return Figure(
        work, write(late), before, f"{ratio:.2f}", f"up to {ALLOWANCE}", ratio <= ALLOWANCE
    )
