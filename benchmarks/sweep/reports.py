"""Analysing simulated moves, from the command line, from Python and from the console."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import nashlab
from benchmarks.figures import Table
from benchmarks.load.admin import Admin
from benchmarks.load.servers import our_server
from benchmarks.sweep.commands import command
from benchmarks.sweep.inputs import Input, Timings, by_game, listed
from benchmarks.timing import wall_time

# `fit` is left out: it is most of `analyze`.
FUNCTIONS = (nashlab.read_moves, nashlab.describe, nashlab.cluster, nashlab.player_types)


def tables(quick: bool) -> Iterator[Table]:
    for function in FUNCTIONS[1:]:
        function(nashlab.simulate("minority_lab", seed=1))
    yield by_game("Analysis", _analysis, *((75, 20) if quick else (150, 70)))
    with our_server() as server:
        admin = Admin(server)
        session = admin.play_bots("rpsd_unstable_high", groups=6, seed=1)
        seconds = wall_time(partial(admin.report, session)).seconds
    yield listed("Console", [("Report on `rpsd_unstable_high`, 72 players, 80 rounds", seconds)])


def _analysis(given: Input) -> Timings:
    with tempfile.TemporaryDirectory() as folder:
        moves = Path(folder, "moves.csv")
        nashlab.simulate(given.preset, **given.settings).to_csv(moves, index=False)
        yield "`nashlab analyze`", command("analyze", moves, "-o", "report")
        for function in FUNCTIONS:
            yield f"`nashlab.{function.__name__}()`", wall_time(partial(function, moves)).seconds
