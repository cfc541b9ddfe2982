from tests.lab.console.screens import Screen, commits_failing
from tests.support.players import Console, Session

MALFORMED = [
    "",
    "start",
    "[]",
    '"end"',
    "[" * 100_000,
    "9" * 10_000,
    "{}",
    '{"action": "explode"}',
    '{"action": "_log"}',
    '{"action": ["end"]}',
    '{"action": "close_round"}',
    '{"action": "close_round", "group": true, "stage": 0, "round": 1}',
    '{"action": "close_round", "group": [1], "stage": 0, "round": 1}',
    '{"action": "close_round", "group": 1, "stage": 0, "round": NaN}',
    '{"action": "close_round", "group": 0, "stage": 0, "round": 1}',
    '{"action": "hand_over", "participant": {}}',
    '{"action": "hand_over", "participant": "nobody"}',
]


def events(session):
    return [row["event"] for row in session.table("events")]


def test_malformed_messages_are_refused_and_change_nothing(server):
    session = Session(server, "minority_lab", 2).begin()
    socket = session.console.socket
    for text in MALFORMED:
        socket.raw.send(text)
        assert socket.receive()["type"] == "refused", text[:80]
    socket.raw.send_binary(b'{"action": "end"}')
    assert socket.receive()["type"] == "refused"
    session.play()
    assert events(session) == []


def test_a_double_click_acts_once(server):
    session = Session(server, "minority_lab", 3, people=2)
    actions = [
        ("start", {}),
        ("begin", {}),
        ("close_round", {"group": 1, "stage": 0, "round": 1}),
        ("hand_over", {"participant": session.places[0]}),
        *((action, {}) for action in ("pause", "resume", "reveal", "hide", "end")),
    ]
    for action, members in actions:
        session.console.do(action, **members)
        assert session.console.try_to(action, **members), action
    assert events(session) == [action for action, _ in actions]


def test_the_lobby_shows_what_starting_then_forms(server):
    session = Session(
        server,
        "market_entry_full",
        20,
        people=17,
        treatments="information=own | information=full",
    )
    screen = Screen.console(server, session.code)
    plan = screen.view["plan"]
    session.console.do("start")
    groups = screen.until(lambda view: view["groups"])["groups"]
    planned = [(k["treatment"], k["bots"]) for k in plan["groups"] for _ in range(k["count"])]
    assert sorted(planned) == sorted((group["treatment"], group["bots"]) for group in groups)
    assert sorted(group["bots"] for group in groups) == [0, 0, 1]


def test_the_lobby_says_when_too_few_are_there(server):
    session = Session(server, "market_entry_full", 6, people=2, fill_with_bots=False)
    refusal = Screen.console(server, session.code).view["plan"]["refusal"]
    assert refusal == session.console.try_to("start")


def test_it_tells_who_is_reading_failing_awaited_away_and_gone(server):
    session = Session(server, "minority_lab", 3, quiz=True, missed_limit=1, deadline=600)
    first, second, third = session.players
    screen = Screen.console(server, session.code)
    questions = first.until_phase("instructions")["quiz"]
    first.send("quiz", stage=0, answers=[-1] * len(questions))
    screen.until(lambda view: view["activities"] == ["failing", "reading", "reading"])
    assert screen.view["attempts"] == [1, 0, 0]

    session.console.do("begin")
    for player in (first, second):
        player.until_phase("play")
        player.move()
    third.socket.close()
    screen.until(lambda view: view["activities"] == ["chosen", "chosen", "choosing"])
    screen.until(lambda view: view["connected"] == [1, 1, 0])
    assert 0 < screen.view["rounds"][0]["seconds"] <= 600

    session.console.do("close_round", group=1, stage=0, round=1)
    screen.until(lambda view: view["activities"] == ["choosing", "choosing", "away"])
    assert screen.view["rounds"][0]["round"] == 2


def test_many_moves_make_few_messages_with_only_what_changed(server):
    session = Session(server, "minority_lab", 5, rounds=40).begin()
    screen = Screen.console(server, session.code)
    session.finish()
    screen.until(lambda view: view["session"]["phase"] == "done")
    assert len(screen.heard) < 40
    assert ["people" in message for message in screen.heard].count(True) == 1


def test_nothing_is_shown_until_it_is_committed(server):
    session = Session(server, "minority_lab", 1).begin()
    screen = Screen.console(server, session.code)
    with commits_failing(server):
        session.players[0].move()
        while (message := screen.receive())["type"] != "database":
            pass
        assert message["failure"] == "the disk is full"
        late = Screen.console(server, session.code)
        for each in (screen, late):
            each.socket.send({"type": "ping"})
            assert each.receive() == {"type": "pong"}
        assert (screen.view["rounds"][0]["round"], late.view) == (1, {})
    screen.until(lambda view: view["rounds"][0]["round"] == 2)
    while {"type": "database", "failure": None} not in screen.heard:
        screen.receive()


def test_a_session_of_bots_takes_no_action(server):
    code = server.create_session("minority_lab", 1, bots_only=True, rounds=5)
    assert Console(server, code).try_to("end") == "A session of bots plays by itself."


def test_the_projector_takes_no_action(server):
    session = Session(server, "minority_lab", 2, people=1)
    screen = Screen.projector(server, session.code)
    screen.socket.send({"action": "end"})
    assert screen.receive() == {"type": "pong"}
    assert events(session) == []


def test_deleting_the_session_closes_its_screens(server):
    code = server.create_session("minority_lab", 2)
    screens = [Screen.console(server, code), Screen.projector(server, code)]
    server.delete_session(code)
    assert [screen.socket.close_code() for screen in screens] == [4404, 4404]
