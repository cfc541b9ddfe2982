"""Stochastic fictitious play in Nashpy, whose `etha` is the inverse of the precision."""

from collections import deque

import nashpy
import numpy as np

from benchmarks.timing import Timed, cpu_time


def timed(matrix, precision, pairs, rounds) -> Timed:
    """Give each pair's share of the last action."""
    game = nashpy.Game(np.array(matrix), np.array(matrix).T)
    prior = np.full(len(matrix), 1 / len(matrix))
    np.random.seed(1)  # noqa: NPY002 - Nashpy draws from the global generator

    def share():
        play = game.stochastic_fictitious_play(
            rounds, play_counts=[prior, prior], etha=1 / precision, epsilon_bar=0
        )
        counts, _ = deque(play, maxlen=1).pop()
        return (counts[0][-1] + counts[1][-1] - 2 * prior[-1]) / (2 * rounds)

    share()
    return cpu_time(lambda: [share() for _ in range(pairs)])
