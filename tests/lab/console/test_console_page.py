import json

import pytest
from playwright.sync_api import expect

from tests.lab.console.screens import commits_failing, join_as
from tests.support.axe import serious_findings
from tests.support.players import Session

HOSTILE = ["<b>x</b>", '"><img src=x onerror=alert(1)>', "=1+1"]

expect.set_options(timeout=30_000)


def press(page, name, then=None):
    page.get_by_role("button", name=name).click()
    if then:
        page.get_by_role("dialog").get_by_role("button", name=then, exact=True).click()


def test_every_action_works_from_the_page_and_is_exported(server, open_screen):
    session = Session(server, "minority_lab", 5, people=0, show_up_fee=4)
    people = [join_as(session, place, label) for place, label in enumerate(HOSTILE)]
    page = open_screen(f"/{session.code}")
    headline = page.locator("#headline")
    expect(headline).to_have_text("Lobby: 3 of 5 places taken")
    expect(page.locator("#detail")).to_contain_text("1 group of 3 people with 2 bots")
    expect(page.locator("#join")).to_contain_text("this computer only")
    expect(page.locator("#in-memory")).to_be_hidden()

    press(page, "End early", then="Cancel")
    press(page, "Start now", then="Start")
    press(page, "Begin play", then="Begin")
    for person in people:
        person.until_phase("play")
    session.play(2)
    for person in people[1:]:
        person.move()
    expect(page.locator(".group footer")).to_contain_text(f"Waiting for {HOSTILE[0]}")
    press(page, "Close round", then="Close the round")
    expect(headline).to_have_text("Round 4 of 100")
    press(page, "Pause")
    expect(headline).to_have_text("Paused: Round 4 of 100")
    assert serious_findings(page) == []
    press(page, "Resume")
    press(page, HOSTILE[1])
    assert serious_findings(page) == []
    press(page, "Hand the seat to a bot", then="Hand over")
    press(page, "Reveal results", then="Reveal")
    press(page, "Hide results")
    press(page, "End early", then="End the session")
    expect(headline).to_have_text("Ended early")

    events = session.table("events")
    assert " ".join(row["event"] for row in events) == (
        "start begin close_round pause resume hand_over reveal hide end"
    )
    assert json.loads(events[2]["details"])["round"] == 3
    assert events[5]["participant"] == people[1].code
    expect(page.locator("#log li")).to_have_count(len(events))
    expect(page.locator("#log")).to_contain_text(f"Handed {HOSTILE[1]}'s seat to a bot")

    rows = [row.split("\t") for row in page.locator("#payments tbody tr").all_inner_texts()]
    paid = {row["participant"]: "$" + row["total"] for row in session.table("payments")}
    assert {code: total for _, code, _, total in rows} == paid
    assert sorted(name for name, *_ in rows) == sorted(HOSTILE)
    assert page.locator("#groups b, #log b, #payments b, img[src=x]").count() == 0
    assert serious_findings(page) == []


def test_a_slow_answer_does_not_close_the_next_round(server, open_screen):
    session = Session(server, "minority_lab", 1).begin()
    page = open_screen(f"/{session.code}")
    press(page, "Close round")
    session.play()
    expect(page.locator("#headline")).to_have_text("Round 2 of 100")
    press(page, "Close the round")
    expect(page.locator("#refusal")).to_have_text("Round 1 of group 1 is not open.")


def test_the_rejoin_link_opens_the_seat_on_a_new_device(server, open_screen, new_page):
    session = Session(server, "minority_lab", 2, people=0)
    lost, _ = join_as(session, 0, "Ada"), join_as(session, 1, "Bo")
    session.begin().play(2)
    lost.socket.close()
    page = open_screen(f"/{session.code}")
    press(page, "Disconnected 1")
    expect(page.locator(".seats .chip:visible")).to_have_text(["Ada"])
    press(page, "Ada")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("disconnected")
    expect(dialog.get_by_role("img")).to_be_visible()

    phone = new_page(phone=True)
    with phone.expect_websocket() as opening:
        phone.goto(dialog.get_by_role("link").get_attribute("href"))
    assert opening.value.url.endswith(f"/play/{session.code}/{lost.code}")
    expect(dialog).to_contain_text("Choosing · connected")


def test_a_banner_stands_while_the_database_is_down(server, open_screen):
    session = Session(server, "minority_lab", 1).begin()
    page = open_screen(f"/{session.code}")
    expect(page.locator("#headline")).to_have_text("Round 1 of 100")
    with commits_failing(server):
        session.players[0].move()
        expect(page.locator("#alerts")).to_contain_text("the disk is full")
        assert page.inner_text("#headline") == "Round 1 of 100"
    expect(page.locator("#alerts")).to_be_empty()
    expect(page.locator("#headline")).to_have_text("Round 2 of 100")


def test_a_session_of_bots_shows_its_chart_and_download(server, open_screen):
    code = server.create_session("rps_a", 1, bots_only=True, groups=3, rounds=10)
    page = open_screen(f"/{code}")
    expect(page.locator("#headline")).to_have_text("The bots have played")
    expect(page.locator("figure")).to_have_count(3)
    expect(page.locator("figure").first).to_contain_text("mean of 3 groups of 12")
    expect(page.locator("#actions button:visible")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download data").click()
    assert download.value.suggested_filename == f"nashlab-{code}.zip"


@pytest.mark.parametrize("way", ["In the classroom", "Without a room", "Try a game"])
def test_creating_a_session_leads_to_its_console(server, open_screen, way):
    earlier = set(server.session_codes())
    page = open_screen("")
    page.get_by_role("link", name=way).click()
    if way == "Try a game":
        page.get_by_role("link", name="Route choice").click()
    else:
        if page.locator("#close-room").count():  # Another test's session is in it.
            page.click("#close-room")
        page.select_option("[name=session_config]", "route_choice")
        page.fill("[name=num_participants]", "3")
        page.get_by_role("button", name="Create").click()
    expect(page.locator("#title")).to_have_text("Route choice: main road or side road")
    code = page.url.removeprefix(f"{server.url}/console/")
    assert code not in earlier
    assert server.session(code)["config"]["name"] == "route_choice"
    page.get_by_role("link", name="All sessions").click()
    expect(page.locator("tbody tr").first).to_contain_text(code)


def test_the_report_tab_holds_the_console(server, admin_page):
    page = admin_page(server)
    page.goto(f"{server.url}/AdminReport/{server.create_session('minority_then_entry', 4)}")
    headline = page.frame_locator("iframe").locator("#headline")
    expect(headline).to_have_text("Lobby: 0 of 4 places taken")
