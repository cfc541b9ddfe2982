"""Simulating, predicting and planning, from the command line and from Python."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

import nashlab
from benchmarks.figures import Table
from benchmarks.sweep.inputs import Input, Timings, by_game, listed
from benchmarks.timing import wall_time
from tests.support.server import clean_environment

DATING_PAPER = "simulate dating_paper --set turns=one --set rounds=10000 --seed 1 --summary"
POWER = "power market_entry_full --vary information=own,full --statistic entrants"


def tables(quick: bool) -> Iterator[Table]:
    yield by_game("Simulation", _simulation, 450 if quick else 4500, 230)
    commands = [
        "--help",
        "presets",
        f"{DATING_PAPER} --sessions {10 if quick else 1000}",
        POWER,
        *([] if quick else ["reproduce --quick -o figures"]),
    ]
    yield listed("Command", ((f"`nashlab {text}`", command(*text.split())) for text in commands))


def command(*arguments: object) -> float:
    """Give the seconds that `nashlab` takes, start-up included, in a folder of its own."""
    words = [sys.executable, "-m", "nashlab", *map(str, arguments)]
    with tempfile.TemporaryDirectory() as folder:
        run = partial(subprocess.run, words, cwd=folder, env=clean_environment(), text=True)
        seconds, ended = wall_time(partial(run, capture_output=True))
    if ended.returncode:
        raise RuntimeError(f"{' '.join(words)} failed:\n{ended.stderr}")
    return seconds


def _simulation(given: Input) -> Timings:
    chosen = [given.preset, *(f"--set={key}={value}" for key, value in given.settings.items())]
    yield "`nashlab simulate -o moves.csv`", command("simulate", *chosen, "-o", "moves.csv")
    yield "`nashlab simulate --summary`", command("simulate", *chosen, "--summary")
    yield "`nashlab predict`", command("predict", *chosen)
    for function in (nashlab.simulate, nashlab.predict):
        function(given.preset, rounds=2, seats=given.seats + 2)
        work = partial(function, given.preset, **given.settings)
        yield f"`nashlab.{function.__name__}()`", wall_time(work).seconds
