"""Whole reports, read as files and in Chromium."""

import base64
import re
from xml.etree import ElementTree as ET

import pandas as pd
import pytest

import nashlab
from tests.analysis.describe.studies import people, typed
from tests.support.axe import serious_findings
from tests.support.players import Session

NAMES = ["<b>x</b>", "=1+1", "$x$", "_pilot"]


def texts_in_figures(page):
    figures = re.findall(r'base64,([^"]+)"', page.read_text("utf-8"))
    return [set(ET.fromstring(base64.b64decode(svg)).itertext()) for svg in figures]


@pytest.fixture(scope="module")
def oddly_named(tmp_path_factory):
    """A full report on treatments and players whose names look like markup."""
    moves = people("market_entry_limited", groups=4, rounds=12)
    moves["treatment"] = moves["group"].map(dict(enumerate(NAMES, 1)))
    moves["participant"] = moves["treatment"] + moves["seat"].astype(str)
    return nashlab.analyze(moves, tmp_path_factory.mktemp("report"))


def test_the_page_needs_no_other_file_and_opens_with_the_findings(oddly_named, new_page):
    page, requests = new_page(), []
    page.on("request", lambda request: requests.append(request.url))

    page.goto(oddly_named.page.as_uri())

    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.locator("main > section:first-child li").all_text_contents() == oddly_named.findings
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert serious_findings(page) == []


def test_the_page_fits_a_phone(oddly_named, new_page):
    page = new_page(phone=True)

    page.goto(oddly_named.page.as_uri())

    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_every_table_is_a_csv_and_every_figure_a_pdf(oddly_named):
    folder, html = oddly_named.page.parent, oddly_named.page.read_text("utf-8")

    linked = {folder / address for address in re.findall(r'<a href="([^#"]+)"', html)}

    assert linked == {*folder.glob("*.csv"), *folder.glob("figures/*")}
    assert {"move_clusters", "player_types", "fits", "comparison"} < {p.stem for p in linked}
    starts = [path.read_bytes()[:5] for path in folder.glob("figures/*")]
    assert starts == [b"%PDF-"] * html.count("<img ")


def test_names_stay_text_in_the_page_the_plots_and_the_tables(oddly_named):
    html = oddly_named.page.read_text("utf-8")
    tables = [pd.read_csv(path, dtype=str) for path in oddly_named.page.parent.glob("*.csv")]
    cells = {cell for table in tables for cell in table.stack().dropna()}

    assert "<b>x</b>" not in html
    assert "&lt;b&gt;x&lt;/b&gt;" in html
    assert set(NAMES) < texts_in_figures(oddly_named.page)[0]
    assert {"'=1+1", "'=1+16", "<b>x</b>", "$x$"} < cells
    assert not any(cell.startswith("=") for cell in cells)


def test_a_live_export_counts_people_apart_from_bots_and_stand_ins(server, tmp_path):
    session = Session(server, "market_entry_full", 2, rounds=12).begin().play(9)
    here, gone = session.players
    session.console.do("hand_over", participant=gone.code)
    session.play(3, [here]).close()
    nashlab.export(tmp_path, server.data, [session.code])
    own = pd.read_csv(tmp_path / "moves.csv").query("actor == 'human'")

    report = nashlab.analyze(tmp_path / "moves.csv", tmp_path / "report", only="describe")

    html = report.page.read_text("utf-8")
    assert "21 moves by 2 people in 1 group" in html
    assert "bots and stand-ins made 51 moves" in html
    assert report.findings[0].startswith("full information (people with bots): ")
    players = pd.read_csv(tmp_path / "report" / "player_statistics.csv")
    assert players["payoff"].tolist() == pytest.approx(
        own.groupby("seat")["payoff"].mean().tolist()
    )


def test_a_file_of_bots_says_so_and_the_papers_match_rate_is_called_mechanical(tmp_path):
    moves = nashlab.simulate("dating_paper", 3, seed=1, rounds=12)

    report = nashlab.analyze(moves, tmp_path, only="describe")

    assert report.findings[0].startswith("Bots made every move")
    assert "is mechanical" in report.findings[1]
    assert "Simulated play: 144 moves by 12 bots" in report.page.read_text("utf-8")


def test_a_new_report_leaves_nothing_of_the_last_and_spares_other_files(tmp_path):
    two = people("minority_lab", 2, rounds=2, treatments="history=1 | history=2")
    nashlab.analyze(two, tmp_path, only="describe")
    assert (tmp_path / "treatment_tests.csv").exists()
    (tmp_path / "mine.csv").write_text("kept")

    page = nashlab.analyze(typed("AAB"), tmp_path, "minority_lab", seats=3, rounds=1).page

    linked = set(re.findall(r'<a href="([^#"]+)"', page.read_text("utf-8")))
    files = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")}
    assert files - linked == {"report.html", "mine.csv"}
