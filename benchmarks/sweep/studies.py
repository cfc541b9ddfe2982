"""A whole report on a lab-sized study of each game, and on ten times as many players."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

import nashlab
from benchmarks.figures import Table, digits, duration, require
from benchmarks.sweep.inputs import GAMES
from games.presets import PRESETS
from tests.support.server import clean_environment

PLAYERS = 72
SAMPLE_SECONDS = 0.2


def tables(quick: bool) -> Iterator[Table]:
    rounds, sizes = (10 if quick else 80), (PLAYERS, 10 * PLAYERS)
    rows = [
        [game, *(_report(preset, players, rounds) for players in sizes)]
        for game, (preset, _) in GAMES.items()
    ]
    yield Table([f"`nashlab analyze`, {rounds} rounds", *(f"{n} players" for n in sizes)], rows)


def _report(preset: str, players: int, rounds: int) -> str:
    """Give the time, and the peak memory of all processes together."""
    groups = round(players / PRESETS[preset].settings["seats"].default)
    command = [sys.executable, "-m", "nashlab", "analyze", "moves.csv", "-o", "report"]
    with tempfile.TemporaryDirectory() as folder:
        moves = nashlab.simulate(preset, seed=1, groups=groups, rounds=rounds)
        moves.to_csv(Path(folder, "moves.csv"), index=False)
        start, peak, quiet = time.perf_counter(), 0, subprocess.DEVNULL
        run = psutil.Popen(command, cwd=folder, env=clean_environment(), stdout=quiet, stderr=quiet)
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (run, *run.children())))
            time.sleep(SAMPLE_SECONDS)
        seconds = time.perf_counter() - start
    require(run.returncode == 0, f"The report on {preset} failed.")
    return f"{duration(seconds)}, {digits(peak / 1e6)} MB"
