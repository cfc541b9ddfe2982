"""The final screen, oTree's Payments page and payments.csv agree to the cent."""

import html
import re
from decimal import ROUND_HALF_UP, Decimal

from tests.support.players import Session
from tests.support.waiting import eventually


def payments_page(session):
    """Participant code → the total in its row."""
    page = session.server.admin().get(f"/SessionPayments/{session.code}").text
    rows = (html.unescape(row) for row in re.findall(r"<tr.*?</tr>", page, re.DOTALL))
    return {
        code: re.findall(r"\$(\d+\.\d\d)", row)[-1]
        for row in rows
        for code in session.places
        if code in row
    }


def agreed_totals(session):
    screens = {
        player.code: player.until_phase("done", "no_seat")["payment"]["total"]
        for player in session.players
    }
    exported = session.table("payments")
    assert {row["participant"]: row["total"] for row in exported} == screens
    assert {row["final"] for row in exported} == {"1"}
    eventually(lambda: {k: v for k, v in payments_page(session).items() if v != "0.00"} == screens)
    return screens


def test_two_games_are_paid_together(any_server):
    values = {"rounds": 5, "minority_exchange_rate": 0.333, "entry_block": 2, "show_up_fee": 4.1}
    session = Session(any_server, "minority_then_entry", 9, people=6, **values)
    session.console.do("start")
    totals = agreed_totals(session.begin().finish().begin().finish())
    moves = session.table()
    for row in session.table("payments"):
        mine = [move for move in moves if move["participant"] == row["participant"]]
        assert len({(move["group"], move["seat"]) for move in mine}) == 1
        drawn = row["paid_rounds_2"].split()
        assert [(int(number) - 1) // 2 for number in drawn] == [0, 1, 2]
        money = sum(Decimal(move["payoff"]) * Decimal("0.333") for move in mine[:5])
        money += sum(Decimal(move["payoff"]) for move in mine[5:] if move["round"] in drawn)
        expected = (money + Decimal("4.1")).quantize(Decimal("0.01"), ROUND_HALF_UP)
        assert totals[row["participant"]] == str(expected)


def test_ending_early_pays_the_rounds_played_and_those_sent_home(any_server):
    session = Session(any_server, "rpsd_stable_low", 3, people_per_group=2)
    everyone = session.players
    session.players = [p for p in everyone if p.until_phase("instructions", "no_seat").get("view")]
    session.begin().play(3)
    assert [row["final"] for row in session.table("payments")].count("0") == 2
    session.players[0].move()
    session.players[0].until("turn")
    session.console.do("end")
    session.players = everyone
    assert "10.00" in agreed_totals(session).values()
    assert sorted(row["paid_rounds"] for row in session.table("payments")) == ["", "1 2 3", "1 2 3"]
    assert [row["event"] for row in session.table("events")] == ["unplayed_move", "end"]


def test_an_absent_person_is_paid_the_floor_and_owes_nothing(server):
    session = Session(
        server, "el_farol", 2, rounds=3, exchange_rate=1, show_up_fee=2, deadline="none"
    )
    here, gone = session.begin().players
    session.console.do("hand_over", participant=gone.code)
    session.play(3, [here])
    assert agreed_totals(session)[gone.code] == "2.00"
    assert gone.state["payment"]["games"][0]["points"] == -3


def test_the_questionnaire_comes_before_the_payment_and_its_text_stays_text(server):
    session = Session(server, "minority_lab", 1, rounds=1, questionnaire=True).begin().finish()
    (player,) = session.players
    assert player.state["phase"] == "questionnaire"
    player.send("questionnaire", answers={"gender": "not an option"})
    player.until("refused")
    player.send("questionnaire", answers={"game_theory": "no", "strategy": '=1+1,\n"Zoë"\0\ud800'})
    player.until_phase("done")
    (row,) = session.table("participants")
    assert (row["game_theory"], row["strategy"], row["age"]) == ("no", '\'=1+1, "Zoë"', "")
