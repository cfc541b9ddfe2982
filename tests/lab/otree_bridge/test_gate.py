"""Nothing that oTree does, and no slow client, holds up our routes."""

import csv
import io
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

SLOW_EXPORT = {
    "app_name": "minority_game",
    "is_custom": True,
    "function_name": "custom_export_slow",
}


def wait_until_busy(probe):
    deadline = time.monotonic() + 30
    while not probe.visitor().get("/probe/state").json()["busy"]:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_play_goes_on(probe):
    with probe.socket("/probe/echo") as player:
        player.send("move")
        assert player.receive() == "move"
    assert probe.visitor().get("/static/bridge/arrival.css").ok
    assert probe.visitor().get("/probe/state").json()["busy"]


def test_play_goes_on_while_an_otree_view_holds_the_database(probe):
    created = probe.rest(
        "POST",
        "/api/sessions",
        session_config_name="minority_lab",
        num_participants=5,
        label="slow",
    )
    with ThreadPoolExecutor() as pool:
        data_tab = pool.submit(probe.admin().get, f"/session_data/{created.json()['code']}")
        wait_until_busy(probe)
        other_work = pool.submit(probe.session_codes)
        assert_play_goes_on(probe)
        assert not other_work.done(), "oTree's one connection must be used in turn"
        probe.visitor().get("/probe/release")
        assert len(data_tab.result().json()[0]) == 5


def export_by_rest(probe):
    path = "/api/export_app_custom?app=minority_game&function_name=custom_export_slow"
    return probe.rest("GET", path + "&format=csv_bom").content.decode()


def export_by_page(probe):
    with probe.socket("/export", admin=True) as page:
        page.send(SLOW_EXPORT | {"for_excel": 1})
        return page.receive()["data"]


@pytest.mark.parametrize("export", [export_by_rest, export_by_page])
def test_people_can_play_and_join_during_a_long_export(probe, export):
    code = probe.create_session("minority_lab", 5, room="classroom")
    with ThreadPoolExecutor() as pool:
        exporting = pool.submit(export, probe)
        wait_until_busy(probe)
        assert (
            probe.participant_codes(code)[0] in probe.visitor().get("/join?welcome_page_ok=1").url
        )
        assert_play_goes_on(probe)
        probe.visitor().get("/probe/release")
        text = exporting.result()
    assert text[0] == "\ufeff"
    *rows, last = csv.reader(io.StringIO(text[1:]))
    assert rows == [[str(number), 'Zoë "x"'] for number in range(1000)]
    assert last[0] == "end"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("app=os", "No app 'os'"),
        ("app=minority_game&function_name=Player", "export 'Player'"),
        ("app=minority_game&session_code=nothing", "no session 'nothing'"),
    ],
)
def test_a_mistaken_export_names_the_cause(probe, query, cause):
    response = probe.rest("GET", f"/api/export_app_custom?{query}")
    assert response.status_code == 400
    assert cause in response.text


def test_a_stalled_upload_does_not_hold_the_lock(probe):
    with socket.create_connection(("127.0.0.1", probe.port)) as stalled:
        stalled.sendall(b"POST /login HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\nuser")
        assert probe.admin().get("/sessions").url.endswith("/sessions")


def test_an_oversized_request_is_refused(probe):
    assert probe.visitor().post("/login", data=b"x" * (2**20 + 1)).status_code == 413


def test_static_files_are_checked_by_content_on_every_use(probe):
    browser = probe.visitor()
    first = browser.get("/static/bridge/waiting_room.js")
    assert "javascript" in first.headers["content-type"]
    assert first.headers["cache-control"] == "no-cache"
    assert (
        browser.get(first.url, headers={"if-none-match": first.headers["etag"]}).status_code == 304
    )
    assert browser.get(first.url, headers={"if-none-match": '"older"'}).content == first.content


@pytest.mark.parametrize("path", ["bridge/..%2Fgate.py", "..%2Fsettings.py", "lab/%00", "lab/"])
def test_only_static_files_are_served(probe, path):
    assert probe.visitor().get(f"/static/{path}").status_code == 404
