import io
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import nashlab
from games.presets import PRESETS
from nashlab.cli import main

CHECKOUT = Path(__file__).resolve().parents[2]
MIXED = ["--set", "treatments=information=own | information=full", "--set", "groups=3"]


@pytest.fixture
def run(capsys):
    def printed(*arguments):
        main([str(argument) for argument in arguments])
        return capsys.readouterr().out

    return printed


@pytest.mark.parametrize("preset", PRESETS)
def test_the_command_and_python_give_the_same_moves(run, preset):
    text = run("simulate", preset, "--seed", 3, "--sessions", 2, "--set", "rounds=3", *MIXED)
    moves = nashlab.simulate(preset, 2, 3, rounds=3, treatments=MIXED[1][11:], groups=3)
    written = pd.read_csv(io.StringIO(text), dtype=dict(moves.dtypes))
    pd.testing.assert_frame_equal(written, moves, check_exact=True)
    assert not moves.duplicated(["session", "game", "group", "round", "seat"]).any()


@pytest.mark.parametrize("preset", ["minority_lab", "market_entry_limited", "groves_ledyard"])
def test_a_session_plays_the_same_alone_as_among_64(preset):
    among = nashlab.simulate(preset, sessions=64, seed=9)
    pd.testing.assert_frame_equal(
        among[among.session == 1], nashlab.simulate(preset, seed=9), check_exact=True
    )
    assert among.groupby("session").payoff.sum().nunique() > 1 or preset == "groves_ledyard"


@pytest.mark.parametrize("output", [[], ["--summary"]])
def test_jobs_change_no_result(run, output):
    arguments = ["simulate", "entry_then_minority", "--seed", 1, "--sessions", 5, *MIXED, *output]
    assert run(*arguments, "--jobs", 2) == run(*arguments)


def test_the_summary_is_that_of_the_moves_after_the_warm_up(run, tmp_path):
    out = tmp_path / "new" / "moves.csv"
    arguments = ["--sessions", 6, "--summary", "--warmup", 40, "-o", out]
    summary = json.loads(run("simulate", "minority_lab", *arguments))
    late = pd.read_csv(out).query("round > 40")
    volatility = (late.attendance**2 / 5).groupby(late.session).mean()
    assert summary["volatility"] == pytest.approx(
        {"mean": volatility.mean(), "se": volatility.sem()}
    )
    assert summary["success"]["mean"] == pytest.approx(late.payoff.mean())
    assert {"predictability", "frozen"} < summary.keys()


def test_a_drawn_seed_is_recorded_and_replays():
    moves = nashlab.simulate("rps_a")
    pd.testing.assert_frame_equal(moves, nashlab.simulate("rps_a", seed=moves.config_seed[0]))


def test_predictions_have_the_published_values(run):
    def predicted(preset):
        return json.loads(run("predict", preset, "--json"))

    assert predicted("market_entry_full")["equilibrium_count"] == 213
    assert predicted("market_entry_full")["symmetric_equilibrium"]["enter"] == pytest.approx(0.22)
    assert predicted("rpsd_unstable_low")["tasp"]["dumb"] == 0
    assert predicted("rpsd_stable_low")["tasp"] is None
    assert predicted("groves_ledyard")["allocation"] == pytest.approx([49, 41, 25])
    assert predicted("groves_ledyard")["bids"] == pytest.approx(
        [96.1405, 88.1405, 72.1405], abs=5e-5
    )
    assert predicted("dating_paper")["win_rate"] == pytest.approx(0.518207, abs=5e-7)
    assert "tasp: none" in run("predict", "rps_a")
    assert "minority game:" in run("predict", "minority_then_entry")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate minority_lab --set seats=4", "odd number"),
        ("simulate minority_lab --set colour=red", "Unknown setting 'colour'"),
        ("simulate minority_lab --set seats", "KEY=VALUE"),
        ("simulate minority_lab --set bots=oracle", "Unknown model 'oracle'"),
        ("simulate market_entry_limited --set bots=fictitious", "information=own hides"),
        ("simulate minority_lab --set rounds=1000000000", "rounds"),
        ("simulate minority_lab --set bots=minority(memory=40)", "memory"),
        ("simulate minority_lab --set seats=2001 --set rounds=1000000", "Ask for a summary"),
        ("simulate minority_lab --sessions 0", "sessions"),
        ("simulate minority_lab --sessions 1000000000", "sessions"),
        ("simulate minority_lab --jobs 0", "jobs"),
        ("simulate minority_lab --seed x", "seed"),
        ("simulate minority_lab --summary --warmup 100", "warm-up"),
        ("simulate minority_lab --warmup 5", "--summary"),
        ("predict minority_lab --set bots=oracle", "Unknown model 'oracle'"),
        ("predict chess", "Unknown preset 'chess'"),
        ("presets chess", "Unknown preset 'chess'"),
        ("export --data nowhere -o out", "no sessions in"),
    ],
)
def test_a_mistake_gives_one_message_and_status_2(arguments, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with pytest.raises(SystemExit) as exit_:
        main(arguments.split())
    printed = capsys.readouterr()
    assert (exit_.value.code, printed.out, printed.err.count("\n")) == (2, "", 1)
    assert cause in printed.err
    assert not list(tmp_path.iterdir())


def test_a_failed_run_leaves_the_old_file(tmp_path):
    out = tmp_path / "moves.csv"
    out.write_text("precious")
    with pytest.raises(SystemExit):
        main(["simulate", "minority_lab", "--set", "bots=oracle", "-o", str(out)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_pipe_is_written_to_and_not_replaced(run, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as threads:
        read = threads.submit(pipe.read_text)
        run("simulate", "minority_lab", "-o", pipe)
    assert pipe.is_fifo()
    assert read.result().count("\n") == 501


def test_help_loads_no_heavy_library():
    code = "import sys, nashlab.cli; nashlab.cli.build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=CHECKOUT, text=True).split()
    assert not {"numpy", "pydantic", "pandas", "otree"} & set(loaded)


def test_the_reference_page_is_current(run):
    assert (CHECKOUT / "docs/reference.md").read_text("utf-8") == run("presets", "--markdown")
    assert all(name in run("presets") for name in ("el_farol", "bandit"))
    assert "entry_capacity=2.1" in run("presets", "minority_then_entry")
