import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.axe import serious_findings


def press_join(visitor, address="/join", **query):
    return visitor.get(address, params={"welcome_page_ok": 1, **query})


def place_in(url):
    found = re.search(r"/p/(\w+)/", url)
    return found and found[1]


def test_203_people_at_once_fill_200_places_and_the_rest_are_told(any_server):
    code = any_server.create_session("minority_classroom", 200, room="classroom")

    def arrive(_):
        with any_server.visitor() as phone:
            phone.get("/join")
            return press_join(phone)

    with ThreadPoolExecutor(40) as pool:
        pages = list(pool.map(arrive, range(203)))
    seated = [place_in(page.url) for page in pages if page.ok]
    assert sorted(seated) == sorted(any_server.participant_codes(code))
    assert ["This session is full" in page.text for page in pages if not page.ok] == [True] * 3


def test_a_double_tap_and_a_second_scan_give_the_same_place(server):
    code = server.create_session("minority_lab", 5, room="classroom")
    cookies = server.visitor().get("/join").cookies

    def tap(_):  # no answer's cookie is kept, as when the browser abandons it
        return place_in(server.visitor().get("/join?welcome_page_ok=1", cookies=cookies).url)

    with ThreadPoolExecutor() as pool:
        taken = set(pool.map(tap, range(4)))
    first, second, *_ = server.participant_codes(code)
    assert taken == {first}
    assert place_in(press_join(server.visitor()).url) == second


def test_link_previews_take_no_place(server):
    code = server.create_session("minority_lab", 5, room="classroom")
    link = server.session(code)["session_wide_url"]
    for address in ("/join", "/room/classroom", link, f"{link}?participant_label=Ann"):
        assert ">Join</button>" in server.visitor().get(address).text
    server.visitor().head(f"{link}?welcome_page_ok=1")
    assert place_in(press_join(server.visitor(), link).url) == server.participant_codes(code)[0]


def test_a_label_opens_its_place_only_in_its_browser_or_by_signed_link(server):
    links = server.admin().get("/room_without_session/lab").text
    signed = html.unescape(re.search(r"/room/lab\?participant_label=PC02&[^\"'< ]+", links)[0])
    code = server.create_session("minority_lab", 5, room="lab")
    first = server.participant_codes(code)[0]
    computer, neighbour = server.visitor(), server.visitor()

    assert place_in(press_join(computer, "/room/lab", participant_label=" pc02").url) == first
    assert place_in(press_join(computer, "/room/lab", participant_label="PC02").url) == first
    refusal = press_join(neighbour, "/room/lab", participant_label="PC02", hash="guess")
    assert (refusal.status_code, first in refusal.text) == (400, False)
    assert "already joined" in refusal.text
    assert place_in(press_join(neighbour, signed).url) == first


@pytest.mark.parametrize("address", ["/room/attic", "/join/nothing", "/join/%00"])
def test_a_wrong_address_gets_a_clear_page(any_server, address):
    response = press_join(any_server.visitor(), address)
    assert (response.status_code, "Please check it" in response.text) == (404, True)


def test_people_wait_and_enter_by_keyboard_on_accessible_pages(start_server, new_page):
    lab = start_server()
    page, latecomer = new_page(phone=True), new_page()
    page.goto(f"{lab.url}/room/lab")
    assert serious_findings(page) == []
    page.get_by_label("Label").fill("PC99")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("PC99")
    assert serious_findings(page) == []
    page.get_by_label("Label").fill("PC07")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Connected.")
    assert serious_findings(page) == []
    assert "welcome_page_ok" not in page.url

    lab.restart()  # the waiting page must find its way back by itself
    code = lab.create_session("minority_lab", 1, room="lab")
    page.wait_for_url(place_in)
    assert lab.session(code)["participants"][0]["label"] == "PC07"

    latecomer.emulate_media(color_scheme="dark")
    latecomer.goto(f"{lab.url}/room/lab?participant_label=PC08")
    expect(latecomer.get_by_role("button")).to_be_focused()
    latecomer.keyboard.press("Enter")
    expect(latecomer.get_by_role("heading")).to_have_text("This session is full")
    assert serious_findings(latecomer) == []
