import re

import pytest
from playwright.sync_api import expect


def events(probe):
    return probe.visitor().get("/probe/state").json()["events"]


def test_the_runtime_hears_of_start_creation_and_deletion(probe):
    code = probe.create_session("minority_lab", 5)
    places = probe.participant_codes(code)
    probe.delete_session(code)
    assert events(probe)[0] == ["started"]
    assert events(probe)[-2:] == [["created", code, places], ["deleted", code]]
    assert code not in probe.session_codes()


def test_the_check_can_change_the_config_and_the_places(probe):
    code = probe.create_session("minority_lab", 5, probe={"config": {"rounds": "7"}, "places": 10})
    session = probe.session(code)
    assert (str(session["config"]["rounds"]), len(session["participants"])) == ("7", 10)


@pytest.mark.parametrize("order", [{"refuse": "The probe failed."}, {"fail": True}])
def test_a_failed_creation_leaves_no_session_and_the_room_as_it_was(probe, order):
    running = probe.create_session("minority_lab", 5, room="lab")
    before = probe.session_codes()
    response = probe.request_session("minority_lab", 5, room="lab", probe=order)
    assert (response.status_code, response.text) == (400, "The probe failed.")
    assert probe.session_codes() == before
    assert probe.admin().get(f"/probe/session/{running}").json()["room"] == "lab"
    assert probe.rest("GET", "/api/export_wide").ok


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"session_config_name": "chess"}, "no preset 'chess'"),
        ({"session_config_name": ["a"]}, "no preset"),
        ({"num_participants": 5001}, "up to 5,000"),
        ({"num_participants": 10**12}, "up to 5,000"),
        ({"num_participants": -1}, "not -1"),
        ({"num_participants": "5"}, "whole number"),
        ({"room_name": "attic"}, "no room 'attic'"),
        ({"label": "two\nlines"}, "one line"),
        ({"rounds": 5}, "Unknown key 'rounds'"),
        ({"modified_session_config_fields": [1]}, "must be an object"),
        ({"modified_session_config_fields": {"participation_fee": 5}}, "participation_fee"),
        ({"modified_session_config_fields": {"seats": 4}}, "odd"),
        ({"modified_session_config_fields": {"ruonds": 4}}, "ruonds"),
        ({"modified_session_config_fields": {"rounds": 10**9}}, "rounds"),
        ({"modified_session_config_fields": {"bots": "oracle"}}, "oracle"),
        ({"modified_session_config_fields": {"bots": "minority(memory=40)"}}, "memory"),
        (
            {
                "session_config_name": "market_entry_limited",
                "modified_session_config_fields": {"bots": "fictitious"},
            },
            "information",
        ),
    ],
    ids=str,
)
def test_rest_names_a_mistake_and_stores_nothing(server, wish, cause):
    before = server.session_codes()
    wish = {"session_config_name": "minority_lab", "num_participants": 5} | wish
    response = server.rest("POST", "/api/sessions", **wish)
    assert response.status_code == 400
    assert cause in response.text
    assert server.session_codes() == before


def test_the_form_names_a_mistake_and_then_creates_the_session(server, admin_page):
    before = server.session_codes()
    page = admin_page(server)
    page.goto(f"{server.url}/create_session")
    page.select_option("[name=session_config]", "minority_lab")
    page.click("#edit-config-minority_lab a")
    error = page.locator("#create-session-error")
    for places, seats, cause in [
        ("", "5", "number of participants"),
        ("999999", "5", "up to 5,000"),
        ("5", "4", "odd"),
        ("5", "<b>x</b>", "seats"),
    ]:
        page.fill("[name=num_participants]", places)
        page.fill("[name='minority_lab.seats']", seats)
        page.click("#btn-create-session")
        expect(error).to_contain_text(cause)
        expect(error.locator("b")).to_have_count(0)
    assert server.session_codes() == before

    expect(page.get_by_role("row").filter(has_text="exchange_rate")).to_contain_text("one point")
    page.fill("[name='minority_lab.seats']", "3")
    page.fill("[name='minority_lab.consent']", "May we?\n\nIt's <b>short</b>.")
    page.click("#btn-create-session")
    page.wait_for_url(lambda url: "create_session" not in url)
    [code] = set(server.session_codes()) - set(before)
    config = server.session(code)["config"]
    assert str(config["seats"]) == "3"
    assert config["consent"].splitlines() == ["May we?", "", "It's <b>short</b>."]


def test_the_demo_page_creates_a_session(probe, admin_page):
    page = admin_page(probe)
    page.goto(f"{probe.url}/demo/minority_lab")
    page.wait_for_url(lambda url: "/demo/" not in url)
    _, code, _ = [event for event in events(probe) if event[0] == "created"][-1]
    assert code in page.url


def test_the_payments_page_shows_exactly_the_amounts_set(probe):
    code = probe.create_session("minority_lab", 5, currency="<i>€")
    first, second, *_ = probe.participant_codes(code)
    admin = probe.admin()
    admin.post(f"/probe/session/{code}", json={first: "3.00", second: "8.20"})
    admin.post(f"/probe/session/{code}", json={first: "10.05"})
    edit_page = admin.get(f"/SessionEditProperties/{code}")
    token = re.search(r'name="csrftoken" value="(\d+)"', edit_page.text)[1]
    assert admin.post(edit_page.url, {"csrftoken": token, "participation_fee": "5"}).ok

    page = admin.get(f"/SessionPayments/{code}").text
    *rows, total, mean = re.findall(r"&lt;i&gt;€([\d.]+)", page)
    assert (total, mean) == ("18.25", "9.12")
    assert not re.search(r"\$\d", page)
    assert rows == ["10.05"] * 2 + ["8.20"] * 2 + ["0.00"] * 6


def test_a_session_tells_its_room_address_and_participants(probe):
    def about(room):
        code = probe.create_session("minority_lab", 5, room=room)
        return probe.session(code), probe.admin().get(f"/probe/session/{code}").json()

    assert about("classroom")[1]["address"] == f"{probe.url}/join"
    assert about("lab")[1]["address"] == f"{probe.url}/room/lab"
    session, told = about(None)
    assert (told["room"], told["address"]) == (None, session["session_wide_url"])
    assert told["loopback_only"]
    assert [(p["id_in_session"], p["label"], p["visited"]) for p in told["participants"]] == [
        (number, "", False) for number in range(1, 6)
    ]


def test_otree_cannot_advance_people_out_of_the_game(server):
    code = server.create_session("minority_lab", 5)
    assert "console" in server.admin().post(f"/AdvanceSession/{code}").text
