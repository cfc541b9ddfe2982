"""The server as an experimenter meets it: start, the admin form, play, the console and exports."""

import io
from collections.abc import Iterator
from functools import partial

import pandas as pd

from benchmarks.figures import Table, require
from benchmarks.load.admin import Admin
from benchmarks.load.servers import cpu_seconds, our_server
from benchmarks.sweep.commands import command
from benchmarks.sweep.inputs import Input, Timings, by_game, listed
from benchmarks.timing import wall_time
from tests.support.players import Session
from tests.support.server import LabServer

LIVE_ROUNDS = 20


def tables(quick: bool) -> Iterator[Table]:
    with our_server() as server:
        people = partial(_with_people, server, Admin(server))
        yield by_game("People", people, 75 if quick else 450, LIVE_ROUNDS)
        bots = partial(_with_bots, Admin(server))
        yield by_game("Only bots", bots, 150 if quick else 900, 230)
    yield listed("Stored data", _stored(sessions=10 if quick else 100))


def _with_people(server: LabServer, admin: Admin, given: Input) -> Timings:
    create = partial(admin.create, given.preset, given.players, seats=given.seats)
    yield "Create a session on the form", wall_time(create).seconds

    def seat_everyone() -> Session:
        return Session(server, given.preset, given.players, seats=given.seats).begin()

    seconds, session = wall_time(seat_everyone)
    yield "From creation to round 1, by sockets", seconds
    before = cpu_seconds(server)
    session.play(LIVE_ROUNDS)
    per_decision = (cpu_seconds(server) - before) / (given.players * LIVE_ROUNDS)
    yield "Server CPU per decision", per_decision
    yield "Open the console", wall_time(partial(admin.watch, session.code, until=bool)).seconds
    yield "Reconnect one player", wall_time(session.players[0].reconnect).seconds
    yield "Download", wall_time(partial(admin.page, f"/console/{session.code}/download")).seconds
    session.close()


def _with_bots(admin: Admin, given: Input) -> Timings:
    seconds, session = wall_time(partial(admin.play_bots, given.preset, **given.settings))
    yield "From the form to the console's charts", seconds
    yield "Download", wall_time(partial(admin.page, f"/console/{session}/download")).seconds


def _stored(sessions: int) -> Timings:
    """One session is of people in mid-game, and the others of bots. Each has 10,000 moves."""
    with our_server() as server:
        yield "Restart with no sessions", wall_time(server.restart).seconds
        live = Session(server, "market_entry_full", 100, seats=10, rounds=200).begin().play(100)
        for _ in range(sessions - 1):
            last = server.create_session(
                "market_entry_full", 0, bots_only=True, groups=10, seats=10
            )
        admin = Admin(server)
        admin.watch(last, until=lambda view: view["charts"])

        yield f"Restart with {sessions} sessions", wall_time(server.restart).seconds
        yield "Then the first player is back", wall_time(live.players[0].reconnect).seconds
        live.close()
        yield "The list of sessions", wall_time(partial(admin.page, "/console")).seconds
        moves = sessions * 10_000
        yield f"`nashlab export`, {moves:,} moves", command("export", "--data", server.data, "-o.")
        seconds, text = wall_time(partial(admin.export, "market_entry"))
        require(len(pd.read_csv(io.StringIO(text), usecols=["seat"])) == moves, "Moves are lost.")
        yield f"oTree's export page, {moves:,} moves", seconds
