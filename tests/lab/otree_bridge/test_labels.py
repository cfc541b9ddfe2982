"""Users' text stays text on oTree's own pages and in its own exports."""

import csv
import io

import pytest
from playwright.sync_api import expect

MARKUP, FORMULA, NAME = "<b>x</b>", "=1+1", "Zoë O'Neil"


@pytest.fixture(scope="module")
def code(server):
    """A session labelled in markup, whose people came by room, session link and own link."""
    wish = {"session_config_name": "minority_lab", "num_participants": 10, "room_name": "classroom"}
    session = server.rest("POST", "/api/sessions", **wish, label=f"={MARKUP}").json()
    own_link = server.start_url(server.participant_codes(session["code"])[2])
    for label, link in [
        (MARKUP, "/join"),
        (FORMULA, session["session_wide_url"]),
        (NAME, own_link),
    ]:
        page = server.visitor().get(link, params={"participant_label": label, "welcome_page_ok": 1})
        assert "/p/" in page.url
    return session["code"]


@pytest.mark.parametrize("tab", ["SessionPayments", "SessionMonitor", "SessionData"])
def test_admin_pages_show_labels_as_typed(server, code, admin_page, tab):
    page = admin_page(server)
    page.goto(f"{server.url}/{tab}/{code}")
    for label in (MARKUP, FORMULA, NAME):
        expect(page.get_by_role("cell", name=label, exact=True)).to_be_visible()


def test_the_list_of_sessions_and_the_welcome_page_escape_labels(server, code):
    for page in (
        server.admin().get("/sessions"),
        server.admin().get(f"/SessionEditProperties/{code}"),
        server.visitor().get("/join", params={"participant_label": MARKUP, "hash": MARKUP}),
        server.visitor().get(
            "/room/lab", params={"participant_label": MARKUP, "welcome_page_ok": 1}
        ),
    ):
        assert MARKUP not in page.text
        assert "&lt;b&gt;x&lt;/b&gt;" in page.text
    assert "');alert(" not in server.admin().get("/demo/');alert(1);('").text


@pytest.mark.parametrize("export", ["export_wide?", "export_app?app=minority_game&"])
def test_exports_hold_no_formula(server, code, export):
    text = server.rest("GET", f"/api/{export}session_code={code}").content.decode()
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["participant.label"] for row in rows[:3]] == [MARKUP, f"'{FORMULA}", NAME]
    assert rows[0]["session.label"] == f"'={MARKUP}"


def test_the_export_page_downloads_the_same_file(server, code, admin_page):
    page = admin_page(server)
    page.goto(f"{server.url}/ExportIndex")
    page.wait_for_function("socket.readyState === WebSocket.OPEN")
    with page.expect_download() as download:
        page.click("#wide-csv")
    assert download.value.path().read_bytes() == server.rest("GET", "/api/export_wide").content


@pytest.mark.parametrize(("label", "cause"), [("x" * 101, "100 characters"), ("a\0b", "one line")])
def test_an_impossible_label_is_refused_and_takes_no_place(server, label, cause):
    session = server.session(server.create_session("minority_lab", 5))
    own_link = server.start_url(session["participants"][0]["code"])
    for link in (session["session_wide_url"], own_link):
        page = server.visitor().get(link, params={"participant_label": label, "welcome_page_ok": 1})
        assert (page.status_code, cause in page.text) == (400, True)
    page = server.visitor().get(session["session_wide_url"], params={"welcome_page_ok": 1})
    assert session["participants"][0]["code"] in page.url
