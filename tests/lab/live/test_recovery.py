import pytest
import websocket

import nashlab
from records.log import Location, Log
from tests.support.crashes import play_through
from tests.support.players import Session, exported
from tests.support.postgres import PostgresCluster
from tests.support.waiting import eventually


def test_nothing_acknowledged_is_lost_when_the_server_is_killed(start_server):
    server = start_server()
    assert play_through(server, [server.restart] * 3) > 0


def test_nothing_is_lost_when_postgresql_or_its_server_is_killed(start_server, postgres):
    with PostgresCluster() as own:
        server = start_server(own.new_database())
        assert play_through(server, [own.restart, server.restart, own.restart]) > 0

        session = Session(server, "minority_lab", 1).begin()
        (player,) = session.players
        own.stop()
        player.move(1)
        player.socket.raw.settimeout(1)
        with pytest.raises(websocket.WebSocketTimeoutException):
            player.until("result")  # Nobody hears of a move that is not committed.
        player.socket.raw.settimeout(60)
        own.start()
        assert player.until("result")["played"]["action"] == 1
        server.kill()


def test_a_restart_resumes_every_phase(start_server):
    server = start_server()
    waiting = Session(server, "minority_lab", 5, people=2)
    timed = Session(server, "market_entry_full", 2, deadline=30).begin().play(2)
    solo = Session(server, "dating_two_sided", 1, seed=3, rounds=8).begin().play(4)
    unbroken = Session(server, "dating_two_sided", 1, seed=3, rounds=8).begin().finish()
    bots = server.create_session("minority_lab", 1, bots_only=True, groups=400, seed=1)
    moved, thinking = timed.players
    moved.move(1)
    moved.until("turn")
    paid = Session(server, "market_entry_full", 1, rounds=1).begin().finish()
    server.restart()

    assert thinking.reconnect()["turn"]["seconds"] > 30
    assert moved.reconnect()["turn"]["move"] == 1
    assert moved.state["total"] == pytest.approx(sum(p["payoff"] for p in moved.shown.values()))

    solo.players[0].reconnect()
    assert solo.finish().players[0].shown == unbroken.players[0].shown

    waiting.console.do("start")
    assert waiting.players[0].reconnect()["phase"] == "instructions"

    total = float(paid.players[0].state["payment"]["total"])
    eventually(
        lambda: (
            server.session(paid.code)["participants"][0]["payoff_in_real_world_currency"] == total
        )
    )

    with Log(Location(server.data)) as log:
        eventually(lambda: "started" in log.last_positions()[bots])
    simulated = nashlab.simulate("minority_lab", seed=1, groups=400)
    assert [row["action"] for row in exported(server, bots)] == simulated.action.tolist()
