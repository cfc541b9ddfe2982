"""Replicator dynamics of a two-option congestion game, with one population for each player."""

import numpy as np
from numpy.typing import ArrayLike

from games.theory.arrays import Floats
from games.theory.congestion import advantage


def expected_advantage(table: ArrayLike, probabilities: ArrayLike) -> Floats:
    """What each player gains by option 0 over option 1, given everyone's chance of option 0.

    `probabilities` and the result have shape (N, ...). The number of others on option 0 has the
    generating function prod over j != i of (1 - p_j + p_j z), which its values at the N-th roots
    of unity determine.
    """
    gains = advantage(table)
    roots = np.exp(2j * np.pi * np.arange(len(gains)) / len(gains))
    factors = 1 + np.asarray(probabilities, dtype=float)[..., None] * (roots - 1)
    others = np.ones_like(factors)
    others[1:] *= np.cumprod(factors[:-1], axis=0)
    others[:-1] *= np.cumprod(factors[:0:-1], axis=0)[::-1]
    return np.asarray((others @ np.fft.fft(gains)).real / len(gains))


def replicator_path(table: ArrayLike, start: ArrayLike, times: ArrayLike) -> Floats:
    """Solve dp_i/dt = p_i (1 - p_i) expected_advantage_i(p) from `start` at time 0.

    `start` has shape (N, ...), strictly between 0 and 1; the result has shape (N, ..., times).
    The equation is integrated in log odds, where no step can leave the unit interval.
    """
    from scipy.integrate import solve_ivp
    from scipy.special import expit, logit

    first, moments = np.asarray(start, dtype=float), np.asarray(times, dtype=float)

    def drift(_: float, log_odds: Floats) -> Floats:
        return expected_advantage(table, expit(log_odds).reshape(first.shape)).ravel()

    path = solve_ivp(
        drift, (0, moments[-1]), logit(first).ravel(), t_eval=moments, rtol=1e-8, atol=1e-8
    )
    return np.asarray(expit(path.y)).reshape(*first.shape, len(moments))
