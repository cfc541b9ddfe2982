"""`nashlab analyze` with each of its options, and its refusals."""

import pandas as pd
import pytest

from nashlab.cli import main
from tests.analysis.describe.studies import people


@pytest.fixture
def moves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    people("minority_lab", 2, rounds=6, seats=3).to_csv("moves.csv", index=False)
    return pd.read_csv("moves.csv")


def test_another_labs_file_is_read_through_preset_set_and_column(moves, tmp_path, capsys):
    theirs = moves[["group", "round", "seat", "action"]].rename(columns={"action": "side taken"})
    theirs.to_csv("theirs.csv", index=False)
    rules = ["--preset", "minority_lab", "--set", "seats=3", "--set", "rounds=6"]
    column = ["--column", "action=side taken"]

    main(["analyze", "theirs.csv", "-o", "out", *rules, *column, "--only", "clusters"])

    assert capsys.readouterr().out == "out/report.html\n"
    assert {path.stem for path in tmp_path.glob("out/*.csv")} >= {"move_clusters", "player_types"}
    assert not (tmp_path / "out" / "fits.csv").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("absent.csv -o out", "absent.csv"),
        ("moves.csv -o out --only fit", "fits"),
        ("moves.csv -o out --jobs 0", "jobs must be at least 1"),
        ("moves.csv -o out --column action", "KEY=VALUE"),
        ("moves.csv -o out --set colour=red", "colour"),
        ("moves.csv -o moves.csv/out", "Cannot write the report"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_folder(moves, tmp_path, capsys, arguments, cause):
    with pytest.raises(SystemExit, match="2"):
        main(["analyze", *arguments.split()])

    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_an_input_is_never_overwritten(moves, capsys):
    moves.to_csv("group_statistics.csv", index=False)

    with pytest.raises(SystemExit, match="2"):
        main(["analyze", "group_statistics.csv", "-o", ".", "--only", "describe"])

    assert "would overwrite" in capsys.readouterr().err
    assert pd.read_csv("group_statistics.csv").equals(moves)
