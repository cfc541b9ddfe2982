import json

import pytest

from tests.support.players import Player, Session


def actors(session, player):
    return [row["actor"] for row in session.table() if row["participant"] == player.code]


def test_however_a_move_is_repeated_one_is_recorded(any_server):
    session = Session(any_server, "minority_lab", 2, rounds=8).begin().play(6)
    player, other = session.players
    history = list(player.shown.values())
    assert player.reconnect()["played"] == history  # A reload before choosing.

    second_tab = Player(any_server, session.code, player.code)
    player.send("move", stage=0, round=6, move=1)  # Last round's move again.
    assert player.until("turn")["turn"]["move"] is None
    player.move(0)
    player.move(1)  # A double click.
    while second_tab.until("turn")["turn"]["move"] is None:
        pass
    second_tab.move(1)
    assert player.reconnect()["turn"]["move"] == 0  # A reload after choosing.

    player.socket.close()  # A dropped connection, through which the round ends.
    session.play(players=[other])
    assert [played["round"] for played in player.connect()["played"]] == [*range(1, 8)]
    assert second_tab.until("result")["played"] == player.shown[0, 7]
    moves = session.finish().table()
    assert len(moves) == len({(row["round"], row["seat"]) for row in moves}) == 8 * 5
    assert [row["action"] for row in moves if row["participant"] == player.code][6] == "A"
    assert actors(session, player) == ["human"] * 8


def test_a_bot_stands_in_until_the_person_is_back(server):
    values = {"rounds": 6, "deadline": 1, "payoff": "sign", "bots": "minority(modes=1)"}
    session = Session(server, "minority_lab", 2, **values).begin().play()
    here, gone = session.players
    session.play(2, [here])
    session.console.do("pause")  # From here on, no deadline decides anything.
    gone.until("result"), gone.until("result")
    assert gone.turn["away"]
    assert [(gone.shown[0, n]["actor"], gone.shown[0, n]["points"]) for n in (2, 3)] == [
        ("stand_in", -1)
    ] * 2
    session.console.do("resume")
    session.play(1, [here])
    assert not gone.reconnect()["turn"]["away"]
    session.finish()
    assert actors(session, gone) == ["human", *["stand_in"] * 3, "human", "human"]
    stood_in = [row for row in session.table() if row["actor"] == "stand_in"]
    assert {(row["model"], row["response_ms"]) for row in stood_in} == {("minority", "")}


def test_a_stand_in_has_followed_the_seats_history(server):
    session = Session(server, "groves_ledyard", 1, bots="fixed_bid").begin()
    (player,) = session.players
    player.move("71,5")
    player.until("result")
    session.console.do("close_round", group=1, stage=0, round=2)
    played = player.until("result")["played"]
    assert (played["actor"], played["action"]) == ("stand_in", 71.5)
    assert played["points"] < 0 < played["payoff"]


def test_a_group_with_nobody_left_pauses(server):
    session = Session(server, "minority_lab", 1, deadline=0.1).begin()
    (player,) = session.players
    while not player.turn["away"]:
        player.until("result")
    assert (player.turn["round"], player.turn["seconds"]) == (3, None)
    player.send("back")
    assert player.until("turn")["turn"]["seconds"] > 1
    assert actors(session.play(), player)[:3] == ["stand_in", "stand_in", "human"]


def test_no_round_closes_during_a_pause_and_no_move_is_lost(server):
    session = Session(server, "minority_lab", 1).begin()
    (player,) = session.players
    session.console.do("pause")
    assert player.until("turn")["turn"]["paused"]
    player.move(1)
    assert player.until("turn")["turn"]["move"] == 1
    assert session.table() == []
    session.console.do("resume")
    assert player.until("result")["played"]["action"] == 1


def test_a_seat_handed_to_a_bot_is_not_awaited_until_taken_back(server):
    session = Session(server, "minority_lab", 2, rounds=2).begin()
    here, gone = session.players
    here.move()
    session.console.do("hand_over", participant=gone.code)
    here.until("result")
    assert gone.reconnect()["turn"]["away"]
    gone.send("back")
    assert not gone.until("turn")["turn"]["away"]
    assert actors(session.finish(), gone) == ["stand_in", "human"]


def test_only_as_many_rounds_as_history_allows_are_sent(server):
    (player,) = Session(server, "minority_lab", 1, history=2).begin().play(5).players
    assert [played["round"] for played in player.reconnect()["played"]] == [4, 5]


def test_groves_ledyard_ends_when_all_keep_their_plans(server):
    session = Session(server, "groves_ledyard", 3).begin().play()
    for player in session.players:
        player.move("keep")
    assert session.players[0].until_phase("done")["payment"]["games"][0]["paid_rounds"][0][0] == 2


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{",
        "[" * 4000,
        '{"type": 1}',
        '{"type": "close_round"}',
        '{"type": "consent"}',
        '{"type": "preview", "move": 1e999}',
        *(
            f'{{"type": "move", "stage": 0, "round": 1, "move": {move}}}'
            for move in (
                "NaN",
                "Infinity",
                '"nan"',
                "115.1",
                "-1",
                "null",
                "[1]",
                '"\\ud800"',
                "9" * 3000,
            )
        ),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_message_is_refused_and_changes_nothing(server, text):
    session = Session(server, "groves_ledyard", 1).begin()
    (player,) = session.players
    player.socket.raw.send(text)
    assert player.until("refused")["message"].endswith(".")
    player.move(12.5)
    assert player.until("result")["played"]["action"] == 12.5


def test_floods_and_oversized_messages_close_the_tab_and_the_group_plays_on(server):
    session = Session(server, "minority_lab", 3, rounds=2).begin()
    flooding, oversized, _ = session.players
    for _ in range(150):
        flooding.send("back")
    oversized.send("move", stage=0, round=1, move="x" * 5000)
    assert (flooding.socket.close_code(), oversized.socket.close_code()) == (1008, 1009)
    flooding.reconnect(), oversized.reconnect()
    assert [row["actor"] for row in session.finish().table()].count("human") == 6


def test_a_tab_moves_only_for_its_own_seat(server):
    session, stranger = (
        Session(server, "minority_lab", 2).begin(),
        Session(server, "minority_lab", 1),
    )
    player, other = session.players
    player.send("move", stage=0, round=1, move=1, seat=other.view["seat"], participant=other.code)
    assert player.until("turn")["turn"]["move"] == 1
    assert other.reconnect()["turn"]["move"] is None
    assert other.code not in json.dumps(player.heard)
    for path in (
        f"{session.code}/{stranger.places[0]}",
        f"{session.code}/nobody",
        "no%00such/thing",
    ):
        assert server.socket(f"/play/{path}").close_code() == 4404


def test_the_oldest_of_too_many_tabs_is_closed(server):
    session = Session(server, "minority_lab", 2, people=1)
    newer = [session.join(0) for _ in range(6)]
    assert session.players[0].socket.close_code() == 4409
    assert newer[0].reconnect()["phase"] == "lobby"


def test_the_page_cannot_be_submitted_before_the_game_is_over(server):
    session = Session(server, "minority_then_entry", 1).begin()
    browser = server.visitor()
    page = browser.get(server.start_url(session.places[0])).url
    assert browser.post(page, data={"timeout_happened": "1"}).url == page
