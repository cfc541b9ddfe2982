"""The Shapley polygon, and its time average: the TASP (Benaim, Hofbauer and Hopkins, 2009).

Under the best-reply dynamics dx/dt = BR(x) - x, play heads straight for the best action i until
another action j overtakes it. That happens at x + s e_i, rescaled to sum to 1, where

    s = ((Ax)_i - (Ax)_j) / (A_ji - A_ii),

and takes the time log(1 + s). An action that merely ties with i, as Dumb does all round the
polygon of rock-paper-scissors-dumb, does not overtake it.

The dynamics are run only to learn the order in which actions come round. A lap in that order is a
linear map, and an attracting polygon starts at its dominant eigenvector. The eigenvalue is the
exponential of the lap's time, so 1 means that play spirals into an equilibrium instead.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from games.theory.arrays import Floats, normalised

_TIE = 1e-11
_MIN_LAP_TIME = 1e-6
_SWITCHES = 240
_INTERIOR_STARTS = 24


class _Edge(NamedTuple):
    action: int
    time: float
    end: Floats


def shapley_polygon(matrix: ArrayLike) -> Floats | None:
    """The vertices of an attracting cycle, shape (vertices, actions), in the order of play.

    The starts tried are each pure action and a fixed spread of mixtures; where several polygons
    attract, this is the first one reached. None need not mean that play settles: in larger games
    it can also wander without repeating, or cycle through stretches of mixed best replies.
    """
    edges = _attracting_cycle(matrix)
    return None if edges is None else np.array([edge.end for edge in edges])


def tasp(matrix: ArrayLike) -> Floats | None:
    """The share of a lap's time for which each action is played; None without a polygon."""
    edges = _attracting_cycle(matrix)
    if edges is None:
        return None
    times = np.zeros(len(edges[0].end))
    for edge in edges:
        times[edge.action] += edge.time
    return np.asarray(times / times.sum())


def _attracting_cycle(matrix: ArrayLike) -> list[_Edge] | None:
    payoffs, _ = normalised(matrix)
    actions = len(payoffs)
    interior = np.random.default_rng(0).dirichlet(np.ones(actions), _INTERIOR_STARTS)
    for start in np.vstack([np.eye(actions), interior]):
        path = _follow(payoffs, start, int(np.argmax(payoffs @ start)))
        order = _repeating_order([edge.action for edge in islice(path, _SWITCHES)])
        if order and (edges := _closed_lap(payoffs, order)):
            return edges
    return None


def _follow(payoffs: Floats, state: Floats, action: int) -> Iterator[_Edge]:
    """The path's edges, until nothing can overtake or play stands still."""
    standing = 0
    while standing <= len(payoffs):
        rates = payoffs[:, action] - payoffs[action, action]
        rivals = np.flatnonzero(rates > _TIE)
        if not rivals.size:
            return
        earned = payoffs @ state
        waits = np.maximum(earned[action] - earned[rivals], 0) / rates[rivals]
        wait = float(waits.min())
        state = state / (1 + wait)
        state[action] += wait / (1 + wait)
        if wait > _TIE:
            yield _Edge(action, float(np.log1p(wait)), state)
        standing = 0 if wait > _TIE else standing + 1
        # Of rivals that draw level together, the fastest is ahead a moment later.
        level = rivals[waits <= wait + _TIE]
        action = int(level[np.argmax(rates[level])])


def _repeating_order(actions: list[int]) -> list[int] | None:
    """The shortest lap that ends the sequence three times over, turned to start lowest.

    A path may end early because it has spiralled in; `_closed_lap` rejects those.
    """
    for length in range(3, len(actions) // 3 + 1):
        lap = actions[-length:]
        if actions[-3 * length :] == 3 * lap:
            return min(lap[turn:] + lap[:turn] for turn in range(length))
    return None


def _closed_lap(payoffs: Floats, order: list[int]) -> list[_Edge] | None:
    """The polygon that plays the actions in this order, if the dynamics really run round it."""
    lap = np.eye(len(payoffs))
    for action, rival in zip(order, order[1:] + order[:1], strict=True):
        rate = payoffs[rival, action] - payoffs[action, action]
        if rate <= _TIE:
            return None
        lap[action] += (payoffs[action] - payoffs[rival]) @ lap / rate
    values, vectors = np.linalg.eig(lap)
    dominant = np.argmax(np.abs(values))
    if values[dominant].imag or values[dominant].real < 1 + _MIN_LAP_TIME:
        return None
    played = sorted(set(order))
    start = np.zeros(len(payoffs))
    start[played] = vectors[played, dominant].real / vectors[played, dominant].real.sum()
    earned = payoffs @ start
    if start.min() < 0 or earned.max() > earned[order[0]] + 1e-9:
        return None
    edges = list(islice(_follow(payoffs, start, order[0]), len(order)))
    closes = [edge.action for edge in edges] == order and np.allclose(edges[-1].end, start)
    return edges if closes else None
