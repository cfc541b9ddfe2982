"""A session with only bots, through the server, against `otree test` on a wait-page app."""

import statistics
import subprocess
import time
from collections.abc import Iterator
from functools import partial

import pandas as pd

from benchmarks.environments import OTREE
from benchmarks.figures import Figure, require, speed_up
from benchmarks.load.ours import exported_moves, play_bots
from benchmarks.load.servers import our_server, project_copy
from benchmarks.timing import wall_time
from tests.support.server import clean_environment

SEATS = 31
REPEATS = 9


def figures(quick: bool) -> Iterator[Figure]:
    rounds = 10 if quick else 100
    with our_server() as server:
        play = partial(play_bots, server, "minority_lab", seats=SEATS, rounds=rounds)
        play()
        runs = [wall_time(play) for _ in range(REPEATS)]
        stored = len(exported_moves(server, runs[-1].result))
        require(stored == SEATS * rounds, f"nashlab stored {stored} moves.")
    ours = statistics.median(run.seconds for run in runs)
    work = f"Session of bots on the server, {SEATS} seats, {rounds} rounds"
    yield speed_up(work, ours, f"{OTREE}, `otree test`", _otree_test(rounds), 200)


def _otree_test(rounds: int) -> float:
    """Time from its first line of output to its last, which leaves out start-up and export."""
    command = [OTREE.programs() / "otree", "test", "wait_game", str(SEATS), "--export", "out"]
    env = clean_environment(BENCHMARK_ROUNDS=str(rounds), PYTHONUNBUFFERED="1")
    with project_copy("otree_project") as project:
        with subprocess.Popen(
            command, cwd=project, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            said = {line.split()[0]: time.perf_counter() for line in process.stdout if line.strip()}
        require(process.returncode == 0, "`otree test` failed.")
        stored = pd.read_csv(project / "out" / "wait_game.csv")["player.choice"].count()
    require(stored == SEATS * rounds, f"oTree stored {stored} moves.")
    return said[b"Bots"] - said[b"Creating"]
