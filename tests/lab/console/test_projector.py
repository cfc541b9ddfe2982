import pytest
from playwright.sync_api import expect

from tests.lab.console.screens import Screen, has_band, join_as
from tests.support.axe import serious_findings
from tests.support.players import Session

COUNTS_OF_PEOPLE_AND_ROUNDS = {
    *("phase", "paused", "joinable", "people", "ready", "chosen", "choosing"),
    *("slowest", "fastest", "rounds", "seconds"),
}

expect.set_options(timeout=30_000)


def test_nothing_of_play_is_sent_until_it_is_revealed(server):
    treatments = "information=own, rounds=7 | information=full, rounds=9"
    session = Session(
        server, "market_entry_full", 2, people=0, treatments=treatments, people_per_group=1
    )
    screen = Screen.projector(server, session.code)
    for place, label in enumerate(["Ada", "Bo"]):
        join_as(session, place, label)
    session.begin().play(3)
    screen.until(lambda view: view["room"].get("slowest") == 4)
    assert screen.view["room"]["rounds"] is None, "The length would tell the treatments apart."
    session.console.do("end")
    screen.until(lambda view: view["room"]["phase"] == "done")
    for message in screen.heard:
        assert message.keys() <= {"type", "room", "charts"}
        assert message.get("room", {}).keys() <= COUNTS_OF_PEOPLE_AND_ROUNDS
        assert not message.get("charts")
    page = server.admin().get(f"/console/{session.code}/projector").text
    for secret in ("information", "entry", "Ada", *session.places):
        assert secret not in page + screen.everything_heard()

    session.console.do("reveal")
    charts = screen.until(lambda view: view["charts"])["charts"]
    assert [chart["treatment"] for chart in charts] == sorted(treatments.split(" | "))
    session.console.do("hide")
    screen.until(lambda view: not view["charts"])


def test_the_chart_is_the_mean_of_the_exported_moves(server):
    session = Session(server, "market_entry_full", 8, rounds=6).begin().play(2)
    session.console.do("reveal")
    screen = Screen.projector(server, session.code)
    session.finish()
    screen.until(lambda view: view["room"]["phase"] == "done" and has_band(view))
    ((panel,),) = (chart["panels"] for chart in screen.view["charts"])
    entered = [int(move["round"]) for move in session.table() if move["action"] == "enter"]
    assert panel["play"] == [entered.count(number) / 2 for number in range(1, 7)]
    assert panel["theory"] == pytest.approx(6 * (2.1 - 1) / 5)


def test_the_room_sees_the_way_in_then_progress_then_results(server, open_screen):
    session = Session(server, "minority_classroom", 9, people=3, deadline="none")
    page = open_screen(f"/{session.code}/projector")
    expect(page.locator("#detail")).to_have_text("3 people here")
    expect(page.locator(".address")).to_contain_text(f"127.0.0.1:{server.port}/join/")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.locator(".loopback")).to_be_visible()
    assert serious_findings(page) == []

    session.console.do("start")
    session.begin().play(2).players[0].move()
    expect(page.locator("#headline")).to_have_text("Round 3 of 30")
    expect(page.locator("#detail")).to_have_text("1 of 3 have chosen")
    expect(page.locator("figure")).to_have_count(0)

    session.console.do("reveal")
    expect(page.locator(".chart-band")).to_have_count(2)
    expect(page.locator("figure").first).to_contain_text("Attendance")
    assert serious_findings(page) == []
    session.console.do("hide")
    expect(page.locator("figure")).to_have_count(0)
