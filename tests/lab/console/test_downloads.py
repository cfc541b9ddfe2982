import csv
import io
import zipfile

import psutil
from playwright.sync_api import expect

from tests.lab.console.screens import Screen, run_sql
from tests.support.players import Session
from tests.support.waiting import eventually

FILES = {
    *("moves.csv", "payments.csv", "participants.csv", "events.csv"),
    *("codebook.md", "instructions.html"),
}


def analyses(server):
    children = psutil.Process(server.process.pid).children()
    running = (child for child in children if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in running if "analyze" in child.cmdline()]


def test_the_download_has_this_session_as_far_as_it_is_played(server):
    Session(server, "minority_lab", 1).begin().play()
    session = Session(server, "market_entry_full", 2).begin().play(3)
    response = server.admin().get(f"/console/{session.code}/download")
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    assert set(archive.namelist()) == FILES
    moves = list(csv.DictReader(io.StringIO(archive.read("moves.csv").decode())))
    assert len(moves) == 3 * 6
    assert moves == session.table()
    assert session.players[0].state["instructions"] in archive.read("instructions.html").decode()
    session.play()


def test_a_session_of_bots_that_fails_says_so_and_gives_no_download(server):
    refuse = "SELECT RAISE(ABORT, 'the disk is full')"
    when = "BEFORE INSERT ON nashlab_log WHEN NEW.kind = 'round'"
    run_sql(server, f"CREATE TRIGGER no_rounds {when} BEGIN {refuse}; END")
    try:
        code = server.create_session("minority_lab", 1, bots_only=True, rounds=5)
        view = Screen.console(server, code).until(lambda view: view["session"]["phase"] != "bots")
    finally:
        run_sql(server, "DROP TRIGGER no_rounds")
    assert (view["session"]["phase"], view["session"]["failure"]) == ("failed", "the disk is full")
    assert server.admin().get(f"/console/{code}/download").status_code == 400


def test_the_report_opens_after_showing_progress_while_play_goes_on(server, open_screen):
    session = Session(server, "market_entry_limited", 2).begin().play(6)
    page = open_screen(f"/{session.code}")
    with page.expect_popup() as opening:
        page.get_by_role("button", name="Make a report").click()
    report = opening.value
    expect(report.get_by_role("progressbar")).to_be_visible()
    (analysis,) = eventually(lambda: analyses(server))
    eventually(lambda: analysis.nice() == 19)
    session.play(2)

    report.wait_for_url("**/report.html", timeout=120_000)
    admin = server.admin()
    assert "log_likelihood" in admin.get(f"/console/{session.code}/report/fits.csv").text
    outside = admin.get(f"/console/{session.code}/report/..%2F..%2Fsecrets.json")
    assert outside.status_code == 404
    server.delete_session(session.code)
    assert not (server.data / "reports" / session.code).exists()


def test_reports_take_turns_and_can_be_stopped(server):
    played, unplayed = (Session(server, "minority_lab", 1).begin() for _ in range(2))
    played.play(3)
    admin = server.admin()
    for session in (played, played, unplayed):
        page = admin.post(f"/console/{session.code}/report")
    assert "Waiting for another report" in page.text
    assert len(eventually(lambda: analyses(server))) == 1
    assert "It was stopped." in admin.post(f"/console/{played.code}/report/stop").text
    eventually(lambda: "No round has been played yet." in admin.get(page.url).text)
    eventually(lambda: not list((server.data / "reports").glob(".*")))
    eventually(lambda: not analyses(server))


def test_an_analysis_that_dies_is_reported(server):
    session = Session(server, "minority_lab", 1).begin().play(3)
    admin = server.admin()
    page = admin.post(f"/console/{session.code}/report")
    eventually(lambda: analyses(server))[0].kill()
    eventually(lambda: "The analysis stopped with status -9." in admin.get(page.url).text)
