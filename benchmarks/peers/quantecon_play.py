"""Stochastic fictitious play in QuantEcon. Gumbel shocks to payoffs give the logit reply."""

import numpy as np
from quantecon.game_theory import StochasticFictitiousPlay
from scipy.stats import gumbel_r

from benchmarks.timing import Timed, cpu_time


def timed(matrix, precision, pairs, rounds) -> Timed:
    """Give each pair's share of the last action."""
    model = StochasticFictitiousPlay(matrix, gumbel_r(scale=1 / precision))
    prior = np.full(len(matrix), 1 / len(matrix))
    generator = np.random.default_rng(1)

    def share():
        beliefs = model.play((prior, prior), num_reps=rounds, random_state=generator)
        counts = [belief * (rounds + 1) - prior for belief in beliefs]
        return (counts[0][-1] + counts[1][-1]) / (2 * rounds)

    share()
    return cpu_time(lambda: [share() for _ in range(pairs)])
