import pandas as pd
import pytest
from nashlab.analysis.clusters.sections import move_cluster_section, player_type_section
from nashlab.analysis.plots import Chart
from nashlab.analysis.reading import read_study
from nashlab.analysis.sections import Caution

import nashlab
from tests.analysis.reading.plays import bare, saved, shuffled, simulated, table_1

DIRECT, CONTRARIAN = "response_mode(0.9, 0.2)", "response_mode(0.2, 0.9)"


def blocks(section, kind):
    return [block for block in section.blocks if isinstance(block, kind)]


def test_the_report_on_table_1_saves_its_clusters(tmp_path):
    nashlab.analyze(saved(shuffled(table_1()), tmp_path / "t.xlsx"), tmp_path, only="clusters")
    clusters = pd.read_csv(tmp_path / "move_clusters.csv")
    assert list(clusters)[:5] == ["session", "group", "round", "seat", "cluster"]
    assert clusters["cluster"].tolist() == ["D|UD|D|UD|D", "U|DD|U|DD|D", "D|DU|D|DU|S"]
    assert "Types were not sought" in (tmp_path / "report.html").read_text("utf-8")


def test_merging_is_explained():
    study = read_study(simulated("groves_ledyard", seats=4, rounds=30, bots="random"))
    section = move_cluster_section(study)
    assert "merged" in section.findings[0]
    assert any("merged by dropping" in text for text in blocks(section, str))


def test_two_rounds_give_a_caution_and_an_empty_table():
    section = move_cluster_section(read_study(simulated("rps_a", rounds=2)))
    assert "three rounds in a row" in blocks(section, Caution)[0].text
    assert section.files["move_clusters"].empty


@pytest.mark.parametrize(
    ("first", "second", "cautions"),
    [(f"{DIRECT} + {CONTRARIAN}",) * 2 + (0,), (DIRECT, CONTRARIAN, 1)],
)
def test_types_that_never_met_come_with_a_caution(first, second, cautions):
    files = [
        bare("minority_lab", rounds=80, groups=6, seed=seed, bots=bots).assign(session=seed)
        for seed, bots in enumerate([first, second])
    ]
    section = player_type_section(read_study(files, "minority_lab"))
    assert "60 players fall into 2 types" in section.findings[0]
    assert len(blocks(section, Caution)) == cautions
    (svg,) = blocks(section, Chart)[0].render("svg")
    assert b"Type 2" in svg
