"""Reads everything that a browser is sent: the page, and every message of a whole game."""

import json

import pytest

from games.settings import INFORMATION_LEVELS
from tests.support.games import game_of, may_be_told
from tests.support.players import Session, any_move

SEED = 918273645
HIDDEN_SETTINGS = {
    "minority_lab": {},
    "market_entry_full": {"capacity": 2.137, "slope": 1.913},
    "rpsd_stable_low": {},
    "groves_ledyard": {"types": "4.123, 9.456, 25.789"},
    "groves_ledyard_full": {"types": "4.123, 9.456, 25.789"},
    "dating_two_sided": {},
}
MESSAGE_MEMBERS = {
    *("type", "label", "code", "phase", "view", "instructions", "quiz", "ready"),
    *("played", "total", "turn", "payment", "move", "round", "preview"),
}


def everything_sent(session, player):
    page = session.server.visitor().get(session.server.start_url(player.code))
    return page.url + page.text + json.dumps(player.heard)


@pytest.mark.parametrize("preset", HIDDEN_SETTINGS)
@pytest.mark.parametrize("information", INFORMATION_LEVELS)
def test_a_browser_gets_only_what_the_treatment_shows(server, preset, information):
    values = {"information": information, **HIDDEN_SETTINGS[preset]}
    other_treatment = "history=all | history=777"
    session = Session(server, preset, 2, seed=SEED, rounds=3, **values, treatments=other_treatment)
    player = session.begin().play(2).players[0]
    player.reconnect()
    player.send("preview", move=any_move(player.view, 1))
    previewed = player.until("preview")["preview"]
    session.finish()

    allowed = may_be_told(game_of(preset, **values))
    assert {key for message in player.heard for key in message} <= MESSAGE_MEMBERS
    for played in player.shown.values():
        assert played.keys() == allowed | {"round", "actor", "points"}
    assert previewed.keys() <= ({"action", "plan"} & allowed if information == "own" else allowed)

    sent = everything_sent(session, player)
    secrets = [str(SEED), other_treatment, session.players[1].code, '"rank"', "reinforcement"]
    if "types" in values:
        secrets += values["types"].split(", ")
        assert secrets.pop(player.view["seat"] - 3) in sent
    if "capacity" in values and information == "own":
        secrets += ["2.137", "1.913", "6.349", '"table"']
    assert [secret for secret in secrets if secret in sent] == []


@pytest.mark.parametrize(
    ("preset", "hidden_under", "one", "other"),
    [
        ("minority_lab", "own", ({}, [0, 1, 1, 1, 1]), ({}, [0, 0, 1, 1, 1])),
        ("minority_lab", "aggregate", ({}, [0, 0, 1, 1, 1]), ({}, [0, 1, 1, 1, 0])),
        ("market_entry_full", "own", ({}, [1] * 6), ({"capacity": 4, "slope": 1}, [1, 0] * 3)),
        ("market_entry_full", "aggregate", ({}, [0, 0, 1, 1, 1, 1]), ({}, [0, 1, 1, 1, 1, 0])),
        (
            "groves_ledyard",
            "own",
            ({"resource": 120}, [40, 28, 52]),
            ({"resource": 120}, [40, 52, 28]),
        ),
        (
            "groves_ledyard",
            "full",
            ({"types": "4,9,25"}, [9, 8, 7]),
            ({"types": "4,1,99"}, [9, 8, 7]),
        ),
    ],
)
def test_sessions_that_differ_only_in_hidden_facts_send_the_same_bytes(
    server, preset, hidden_under, one, other
):
    def sent_to_first_seat(information, values, moves):
        values = {"seed": 1, "rounds": 1, "information": information, **values}
        session = Session(server, preset, len(moves), **values).begin()
        first = session.players[0]
        for player, move in zip(session.players, moves, strict=True):
            player.move(move)
            player.receive()
        first.until_phase("done")
        sent = everything_sent(session, first)
        return sent.replace(first.code, "ME").replace(session.code, "SESSION")

    assert sent_to_first_seat(hidden_under, *one) == sent_to_first_seat(hidden_under, *other)
    if hidden_under != "full":
        assert sent_to_first_seat("full", *one) != sent_to_first_seat("full", *other)
