from collections import Counter

import pytest

from tests.support.players import Session
from tests.support.waiting import eventually


def statuses(session):
    return [row["status"] for row in session.table("participants")]


def test_seventeen_people_play_in_groups_of_six(any_server):
    session = Session(any_server, "market_entry_full", 30, people=17, rounds=2)
    assert {player.state["phase"] for player in session.players} == {"lobby"}
    session.console.do("start")
    moves = [row for row in session.begin().finish().table() if row["round"] == "2"]
    assert Counter(row["humans_in_group"] for row in moves) == {"6": 12, "5": 6}
    seated = [row["participant"] for row in moves if row["actor"] == "human"]
    assert sorted(seated) == sorted(session.places[:17])


def test_an_odd_number_is_paired_with_the_help_of_a_bot(server):
    moves = Session(server, "rps_a", 5, seats="auto", rounds=1).begin().finish().table()
    assert Counter(row["actor"] for row in moves) == {"human": 5, "bot": 1}
    assert all(
        moves[int(row["opponent_seat"]) - 1]["opponent_seat"] == row["seat"] for row in moves
    )


def test_a_closed_page_has_left_the_lobby_but_a_locked_phone_has_not(server):
    session = Session(server, "minority_lab", 9, people=4)
    _, locked, closed, reloaded = session.players
    locked.socket.close()
    for player in (reloaded, closed):
        player.send("leave")
        player.socket.close()
    reloaded.connect()
    eventually(lambda: "left" in statuses(session))
    session.console.do("start")
    assert statuses(session) == ["seated", "seated", "left", "seated"]
    assert locked.connect()["phase"] == "instructions"
    assert (closed.connect()["phase"], closed.state["reason"]) == ("no_seat", "late")


def test_only_those_who_consent_play_and_the_rest_get_the_show_up_fee(server):
    values = {"consent": "May we?", "show_up_fee": 7.5, "people_per_group": 2}
    session = Session(server, "minority_lab", 4, **values)
    for player, given in zip(session.players, [True, True, True, False], strict=True):
        assert (player.state["phase"], player.state["text"]) == ("consent", "May we?")
        player.send("consent", given=given)
    states = [player.until_phase("instructions", "no_seat") for player in session.players]
    unseated = [state for state in states if state["phase"] == "no_seat"]
    assert [state["reason"] for state in unseated] == ["sent_home", "declined"]
    assert {state["payment"]["total"] for state in unseated} == {"7.50"}


def test_someone_still_reading_the_consent_text_at_the_start_gets_the_show_up_fee(server):
    session = Session(server, "minority_lab", 2, consent="May we?", show_up_fee=7.5)
    quick, slow = session.players
    quick.send("consent", given=True)
    quick.until_phase("lobby")
    session.console.do("start")
    state = slow.until_phase("no_seat")
    assert (state["reason"], state["payment"]["total"]) == ("sent_home", "7.50")


def test_someone_too_late_cannot_earn_the_show_up_fee_by_declining(server):
    session = Session(server, "minority_lab", 2, people=1, consent="May we?", show_up_fee=7.5)
    session.players[0].send("consent", given=True)
    session.players[0].until_phase("lobby")
    session.console.do("start")
    late = session.join(1)
    late.send("consent", given=False)
    assert late.until("state")["payment"]["total"] == "0.00"


def test_the_quiz_bars_the_way_and_its_attempts_are_recorded(server):
    session = Session(server, "market_entry_full", 1, quiz=True)
    (player,) = session.players
    questions = player.until_phase("instructions")["quiz"]
    assert all(question.keys() == {"text", "options"} for question in questions)
    player.ready()
    assert "Answer the questions" in player.until("refused")["message"]

    answers, attempts = [0] * len(questions), 1
    player.send("quiz", stage=0, answers=answers)
    while (reply := player.receive())["type"] == "marks":
        answers = [
            answer + (not right) for answer, right in zip(answers, reply["marks"], strict=True)
        ]
        attempts += 1
        player.send("quiz", stage=0, answers=answers)
    session.begin()
    (row,) = session.table("participants")
    assert attempts > 1
    assert (row["quiz_attempts"], row["quiz_passed"]) == (str(attempts), "1")


def test_play_waits_for_everyone_unless_the_experimenter_cuts_that_short(server):
    session = Session(server, "minority_lab", 2)
    quick, slow = session.players
    quick.ready()
    while not quick.until("state").get("ready"):
        pass
    assert quick.reconnect()["phase"] == "instructions"
    session.console.do("begin")
    assert slow.until_phase("play")["turn"]["round"] == 1


def test_a_latecomer_takes_over_a_bots_seat_once_ready(server):
    session = Session(server, "minority_classroom", 4, people=2, rounds=3, deadline="none")
    session.console.do("start")
    session.begin().play()
    late, later = session.join(2), session.join(3)
    assert (late.state["phase"], later.state["phase"]) == ("instructions", "no_seat")
    session.play()
    late.ready()
    assert late.until_phase("play")["turn"]["round"] == 3
    session.players.append(late)
    moves = [row for row in session.finish().table() if int(row["seat"]) == late.view["seat"] + 1]
    assert [(row["actor"], row["participant"], row["humans_in_group"]) for row in moves] == [
        ("bot", "", "2"),
        ("bot", "", "2"),
        ("human", late.code, "3"),
    ]


@pytest.mark.parametrize(
    ("preset", "values", "cause"),
    [
        ("minority_lab", {"rounds": 20_000}, "a live game has at most 10,000"),
        ("minority_lab", {"fill_with_bots": False}, "2 people are too few"),
        ("minority_lab", {"bots_only": True, "groups": 50_000}, "use `nashlab simulate`"),
    ],
)
def test_a_session_that_could_not_be_played_is_refused(server, preset, values, cause):
    assert cause in server.request_session(preset, 2, **values).text
