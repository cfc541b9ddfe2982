import csv
import io
import re
import threading

import pytest

import nashlab
from games.design import Design
from nashlab.simulation import csv_pieces
from tests.support.players import Session, exported
from tests.support.waiting import eventually


def otree_export(server, app, session):
    reply = server.rest("GET", f"/api/export_app_custom?app={app}&session_code={session}")
    reply.raise_for_status()
    return list(csv.DictReader(io.StringIO(reply.content.decode())))


@pytest.mark.parametrize(
    ("preset", "values"),
    [
        ("minority_then_entry", {"treatments": "information=own | information=full"}),
        ("route_choice", {"bots": "2*reinforcement + ewa + minority(2)"}),
        ("rpsd_unstable_high", {}),
        ("groves_ledyard", {"bots": "cluster + indicator(noise=2) + fictitious"}),
        ("dating_two_sided", {"turns": "one"}),
    ],
)
def test_the_server_and_simulate_give_the_same_moves(any_server, preset, values):
    values = {"seed": 42, "groups": 3, "rounds": 12, **values}
    code = any_server.create_session(preset, 77, bots_only=True, **values)
    text = "".join(csv_pieces(Design(preset, values), sessions=1, jobs=1))
    simulated = [row | {"session": code} for row in csv.DictReader(io.StringIO(text))]
    eventually(lambda: len(exported(any_server, code)) == len(simulated))
    assert exported(any_server, code) == simulated

    app = simulated[0]["game"]
    filled = [{k: v for k, v in row.items() if v} for row in simulated if row["game"] == app]
    of_otree = otree_export(any_server, app, code)
    assert [{k: v for k, v in row.items() if v} for row in of_otree] == filled


def test_bots_beside_a_person_play_as_in_the_simulation(server):
    simulated = nashlab.simulate("market_entry_full", seed=5, rounds=10)
    session = Session(server, "market_entry_full", 1, seed=5, rounds=10).begin()
    (player,) = session.players
    for action in simulated.query(f"seat == {player.view['seat'] + 1}").action:
        player.move(["enter", "out"].index(action))
        player.until("result")
    assert [row["action"] for row in session.table()] == simulated.action.tolist()


def test_exports_and_other_sessions_do_not_disturb_play(any_server):
    doomed = Session(any_server, "minority_lab", 1).begin().play()
    session = Session(any_server, "minority_lab", 5, rounds=10_000).begin().play()
    admin, sizes, failures = any_server.admin(), [], []

    def disturb():
        try:
            for _ in range(3):
                for page in ("SessionData", "session_data", "SessionPayments", "SessionMonitor"):
                    admin.get(f"/{page}/{session.code}").raise_for_status()
                any_server.rest("GET", "/api/export_wide").raise_for_status()
                sizes.append(len(otree_export(any_server, "minority_game", session.code)))
                any_server.create_session("rps_a", 20)
            any_server.delete_session(doomed.code)
        except Exception as error:
            failures.append(error)

    thread = threading.Thread(target=disturb)
    thread.start()
    while thread.is_alive():
        session.play()
    assert failures == []
    assert sizes[0] < sizes[1] < sizes[2]
    assert all(size % 5 == 0 for size in sizes)
    moves = session.table()
    for player in session.players:
        stored = [row["action"] for row in moves if row["participant"] == player.code]
        assert stored == ["AB"[played["action"]] for played in player.shown.values()]
    assert doomed.players[0].socket.close_code() == 4404
    with pytest.raises(nashlab.UserError, match="no session"):
        doomed.table()


def test_an_export_explains_every_column_and_keeps_text_as_text(start_server, tmp_path):
    server, label = start_server(), "=1+1 <b>x</b>"
    for preset in ("minority_then_entry", "el_farol", "rps_a", "groves_ledyard", "dating_paper"):
        labels = {"labels": "=A, +B"} if preset == "el_farol" else {}
        session = Session(server, preset, 1, people=0, rounds=1, **labels)
        server.visitor().get(
            server.start_url(session.places[0]), params={"participant_label": label}
        )
        session.players = [session.join(0)]
        session.begin().finish()
    server.stop()

    nashlab.export(tmp_path, data=server.data)
    codebook = (tmp_path / "codebook.md").read_text("utf-8")
    cells = {}
    for path in tmp_path.glob("*.csv"):
        header, *rows = csv.reader(io.StringIO(path.read_text("utf-8")))
        cells[path.stem] = {cell for row in rows for cell in row}
        for column in header:
            assert re.fullmatch("[a-z][a-z0-9_]{0,31}", column)
            assert f"`{re.sub(r'^plan_.*', 'plan_<n>', column)}`" in codebook
    assert "'=A, +B" in cells["moves"]
    assert not any("1+1" in cell for cell in cells["moves"])
    assert f"'{label}" in cells["payments"] & cells["participants"]
    shown = next(m["instructions"] for m in session.players[0].heard if "instructions" in m)
    assert shown in (tmp_path / "instructions.html").read_text("utf-8")
