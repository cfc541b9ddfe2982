"""One evaluation of a log-likelihood, as fitting repeats it, against a plain loop per player."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from nashlab.analysis.fitting.likelihood import log_likelihoods
from nashlab.analysis.fitting.record import Record
from nashlab.analysis.reading import read_study

import nashlab
from benchmarks.figures import Figure, require, speed_up
from benchmarks.peers.likelihood_loop import log_likelihood
from benchmarks.timing import cpu_time
from bots.models.fictitious import Fictitious
from games.presets import RPSD_UNSTABLE
from games.rps import RPS_ACTIONS

GROUPS, SEATS, ROUNDS = 6, 12, 300
PARAMETERS = {"recency": 0.9, "precision": 0.1, "tremble": 0.02}


def figures(quick: bool) -> Iterator[Figure]:
    moves = nashlab.simulate(
        "rpsd_unstable_high", seed=1, groups=GROUPS, seats=SEATS, rounds=ROUNDS
    )
    record, model = Record(read_study(moves).samples[0]), Fictitious(**PARAMETERS)
    log_likelihoods(model, record)
    ours = cpu_time(lambda: log_likelihoods(model, record)[0])

    players, prior = _players(moves), np.mean(RPSD_UNSTABLE, axis=1).tolist()
    loop = cpu_time(lambda: [log_likelihood(*player, prior, **PARAMETERS) for player in players])
    require(np.allclose(ours.result, loop.result, rtol=1e-9), "The log-likelihoods differ.")
    work = f"Log-likelihood of {GROUPS * SEATS} players, {ROUNDS} rounds"
    yield speed_up(work, ours.seconds, "a loop per player", loop.seconds, 30)


def _players(moves: pd.DataFrame) -> list[tuple[list, list]]:
    """Work out beforehand what no parameter changes, as fitting does for nashlab."""
    choices = moves["action"].map(RPS_ACTIONS.index).to_numpy(int).reshape(GROUPS, ROUNDS, SEATS)
    own = np.eye(len(RPS_ACTIONS))[choices]
    others = (own.sum(axis=2, keepdims=True) - own) / (SEATS - 1)
    observed = others @ np.transpose(RPSD_UNSTABLE)
    return [
        (choices[group, :, seat].tolist(), observed[group, :, seat].tolist())
        for group in range(GROUPS)
        for seat in range(SEATS)
    ]
