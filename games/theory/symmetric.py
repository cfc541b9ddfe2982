"""Symmetric Nash equilibria of a two-player game, by support enumeration.

matrix[i, j] is the payoff of action i against action j. A mixture x is an equilibrium when every
action in its support earns the same (Ax)_i = v and no other action earns more.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from games.errors import UserError
from games.theory.arrays import Floats, normalised

MAX_ACTIONS = 10
_TOLERANCE = 1e-9


def symmetric_equilibria(matrix: ArrayLike) -> list[Floats]:
    """One equilibrium for each support that has any: largest first, then in the actions' order.

    In a degenerate game a support can hold a continuum; an evenly spread member stands for it.
    """
    return list(_search(matrix))


def symmetric_equilibrium(matrix: ArrayLike) -> Floats:
    """The first of `symmetric_equilibria`, which bots play. Nash's theorem says there is one."""
    return next(_search(matrix))


def _search(matrix: ArrayLike) -> Iterator[Floats]:
    payoffs, _ = normalised(matrix)
    actions = len(payoffs)
    if actions > MAX_ACTIONS:
        raise UserError(f"The matrix has {actions} actions; use at most {MAX_ACTIONS}.")
    for size in range(actions, 0, -1):
        for support in combinations(range(actions), size):
            shares = _shares_on(payoffs[:, support], list(support))
            if shares is not None:
                mixture = np.zeros(actions)
                mixture[list(support)] = shares / shares.sum()
                yield mixture


def _shares_on(columns: Floats, support: list[int]) -> Floats | None:
    """Positive shares for the support's actions that make an equilibrium, if there are any."""
    excess = columns - columns[support[0]]
    equations = np.vstack([np.ones(len(support)), excess[support[1:]]])
    targets = np.eye(len(support))[0]
    shares, _, rank, _ = np.linalg.lstsq(equations, targets, rcond=_TOLERANCE**1.5)
    if np.abs(equations @ shares - targets).max() > _TOLERANCE:
        return None
    if shares.min() > _TOLERANCE and (excess @ shares).max() <= _TOLERANCE:
        return np.asarray(shares, dtype=float)
    return _widest_solution(equations, targets, excess) if rank < len(support) else None


def _widest_solution(equations: Floats, targets: Floats, excess: Floats) -> Floats | None:
    """Among many solutions, the equilibrium whose smallest share is largest.

    The linear programme writes the shares as floor + surplus and maximises the floor.
    """
    from scipy.optimize import linprog

    size = len(targets)
    to_shares = np.hstack([np.ones((size, 1)), np.eye(size)])
    result = linprog(
        -np.eye(size + 1)[0],
        A_ub=excess @ to_shares,
        b_ub=np.zeros(len(excess)),
        A_eq=equations @ to_shares,
        b_eq=targets,
    )
    if not result.success or result.x[0] <= _TOLERANCE:
        return None
    return np.asarray(to_shares @ result.x)
