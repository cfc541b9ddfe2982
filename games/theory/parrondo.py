"""The exact Markov chain of the collective Parrondo game (Amengual and others, 2006).

Of n players, w won their last turn. One is drawn, and wins with the chance
p(w) = gamma / 2 + (1 - gamma) p_B(w). So w rises by one with probability (n - w) p(w) / n and
falls by one with probability w (1 - p(w)) / n, and in the steady state

    pi(w+1) / pi(w) = (n - w) p(w) / ((w + 1) (1 - p(w+1))).
"""

from math import comb

import numpy as np

from games.theory.arrays import Floats


def acceptance_by_winners(n: int, high: float, middle: float, low: float) -> Floats:
    """p_B(w) for w = 0 ... n: `high` above floor(2n/3), `middle` above floor(n/3), else `low`."""
    winners = np.arange(n + 1)
    return np.select([winners > 2 * n // 3, winners > n // 3], [high, middle], low).astype(float)


def stationary_winners(n: int, gamma: float, high: float, middle: float, low: float) -> Floats:
    """The long-run distribution of w when game A is played with probability `gamma`."""
    return steady_state(gamma / 2 + (1 - gamma) * acceptance_by_winners(n, high, middle, low))


def steady_state(chance: Floats) -> Floats:
    """The long-run distribution of w for any chances p(0) ... p(n).

    Chances of 0 or 1 can trap the chain in one of several ranges of w. Each range is then
    weighted by the chance of ending in it when the first winners are drawn by fair coins.
    """
    n = len(chance) - 1
    winners = np.arange(n + 1)
    up, down = (n - winners) * chance, winners * (1 - chance)
    traps = _closed_ranges(up, down)
    weights = _trap_weights(up, down, traps) if len(traps) > 1 else [1.0]
    distribution = np.zeros(n + 1)
    for trap, weight in zip(traps, weights, strict=True):
        logs = np.append(0, np.cumsum(np.log(up[trap][:-1]) - np.log(down[trap][1:])))
        distribution[trap] = weight * np.exp(logs - np.logaddexp.reduce(logs))
    return distribution


def win_rate(n: int, gamma: float, high: float, middle: float, low: float) -> float:
    """The long-run share of turns won, which is also the mean share of winners."""
    return float(stationary_winners(n, gamma, high, middle, low) @ np.arange(n + 1) / n)


def fair_middle(n: int, high: float, low: float) -> float | None:
    """The middle chance at which game B alone wins half of its turns; None if there is none."""
    from scipy.optimize import brentq

    def excess(middle: float) -> float:
        return win_rate(n, 0.0, high, middle, low) - 0.5

    # The win rate rises with the middle chance, but can jump where a chance is 0 or 1.
    if excess(0.0) * excess(1.0) > 0:
        return None
    middle = 0.5 if excess(0.5) == 0 else float(brentq(excess, 0.0, 1.0, xtol=1e-15))
    return middle if abs(excess(middle)) < 1e-9 else None


def _closed_ranges(up: Floats, down: Floats) -> list[slice]:
    """The smallest ranges of w that the chain cannot leave."""
    ranges = []
    floor = None
    for winners in range(len(up)):
        if down[winners] == 0:
            floor = winners
        if up[winners] == 0 and floor is not None:
            ranges.append(slice(floor, winners + 1))
            floor = None
    return ranges


def _trap_weights(up: Floats, down: Floats, traps: list[slice]) -> list[float]:
    """The chance of ending in each range: h(w) is the mean of h after the next change of w."""
    n = len(up) - 1
    inside = np.zeros((n + 1, len(traps)))
    for index, trap in enumerate(traps):
        inside[trap, index] = 1
    balance = np.diag(up + down) - np.diag(up[:-1], 1) - np.diag(down[1:], -1)
    equations = np.where(inside.any(axis=1, keepdims=True), np.eye(n + 1), balance)
    first = np.array([comb(n, winners) / 2**n for winners in range(n + 1)])
    return [float(weight) for weight in first @ np.linalg.solve(equations, inside)]
