"""Plans, best replies and equilibrium in the Groves-Ledyard mechanism.

Each of n seats submits a plan that splits the resource R, and the allocation x is the mean plan.
Seat i gains sqrt(r_i + x_i) less its penalty. Given the mean of the others' plans, the `basis`,
that penalty is c |plan - basis|^2 plus a constant, with c = beta (n - 1) (n - 2) / n^2.

Arrays have the share axis first and any axes of cases after it. A case's result is the same to
the last bit whatever else is in the batch.
"""

from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from games.theory.arrays import Floats, Mask

_MAX_NEWTON_STEPS = 100
# Newton's method doubles the digits at each step, so one this small leaves only rounding error.
_LAST_STEP = 1e-9


def efficient_allocation(types: ArrayLike, resource: float) -> Floats:
    """The split that maximises the sum of sqrt(r_i + x_i): fill the lowest types to one level."""
    return _project(-np.asarray(types, dtype=float), resource)


def complete_plan(basis: Floats, own: Mask, bid: ArrayLike, resource: float) -> Floats:
    """The plan nearest to `basis` that gives the bid to the share marked in `own`.

    The other shares are max(basis - theta, 0), with the theta that makes the plan sum to R.
    """
    bids = np.asarray(bid, dtype=float)
    return np.where(own, bids, _project(np.where(own, -np.inf, basis), resource - bids))


def best_bid(basis: Floats, own: Mask, own_type: ArrayLike, resource: float, beta: float) -> Floats:
    """The bid that earns most if the others keep their plans, whose mean is `basis`.

    A shift theta takes D = sum of min(basis_j, theta) from the others, so the bid is
    basis_i + D, and the first-order condition is

        2 c (D + theta) - 1 / (2 n sqrt(r_i + basis_i + D / n)) = 0.

    The left side rises and is concave in theta, so Newton's method converges from below.
    """
    n = len(basis)
    others = np.where(own, 0.0, basis)
    holding = np.asarray(own_type, dtype=float) + _total(basis - others)
    if beta == 0:
        return np.full(np.shape(holding), float(resource))
    pull = n / (4 * beta * (n - 1) * (n - 2))
    # D <= (n - 1) theta gives this lower bound, which is positive even for an empty holding.
    theta = pull / n / np.sqrt(holding + (pull / n) ** (2 / 3))
    moving = np.ones(np.shape(theta), dtype=bool)
    for _ in range(_MAX_NEWTON_STEPS):
        taken = _total(np.minimum(others, theta))
        giving = (others > theta).sum(axis=0)
        wealth = holding + taken / n
        marginal = pull / np.sqrt(wealth)
        step = (marginal - taken - theta) / (giving + 1 + marginal * giving / (2 * n * wealth))
        theta = theta + step * moving
        moving &= step > _LAST_STEP * theta
        if not moving.any():
            break
    return np.asarray(np.maximum(resource - _total(np.maximum(others - theta, 0)), 0))


def equilibrium_plans(types: ArrayLike, resource: float, beta: float) -> Floats:
    """The Nash equilibrium, shape (shares, seats): column i is seat i's plan.

    Seat i's first-order condition makes its plan the split nearest to x + m_i e_i, where
    m_i = 1 / (4 beta (n - 2) sqrt(r_i + x_i)). These plans must average to x: what each seat
    takes from the others equals what they take from it. While no plan has a share of zero, that
    makes x efficient; otherwise the penalty is too weak to price a claim, and x is more equal.
    """
    from scipy.optimize import least_squares
    from scipy.special import softmax

    wealth = np.asarray(types, dtype=float)
    n = len(wealth)
    if beta == 0:
        return resource * np.eye(n)

    def pulls(allocation: Floats) -> Floats:
        return np.asarray(1 / (4 * beta * (n - 2) * np.sqrt(wealth + allocation)))

    def claims(allocation: Floats) -> Floats:
        """At [j, i], what seat i's plan takes from seat j's allocation: min(x_j, theta_i).

        theta_i and those amounts sum to m_i. Solving that from the smallest share up keeps the
        digits of a tiny theta, which subtracting from R would lose.
        """
        others = allocation[:, None] * (1 - np.eye(n))
        emptied = np.cumsum(np.sort(others, axis=0), axis=0)
        theta = ((pulls(allocation) - emptied) / np.arange(n, 0, -1)[:, None]).max(axis=0)
        return np.asarray(np.minimum(others, theta))

    def imbalance(logs: Floats) -> Floats:
        taken = claims(resource * softmax(logs))
        return np.append(np.log(taken.sum(axis=0) / taken.sum(axis=1)), logs.mean())

    # A seat that efficiency would leave with nothing gets about one shift, m_i / n, so the
    # unknowns can be logarithms.
    efficient = efficient_allocation(wealth, resource)
    start = np.log(efficient + pulls(efficient) / n)
    fit = least_squares(imbalance, start - start.mean(), xtol=1e-15, ftol=1e-15, gtol=1e-15)
    if np.abs(fit.fun).max() > 1e-6:
        raise ArithmeticError("No equilibrium was found for these types.")
    allocation = resource * softmax(fit.x)
    taken = claims(allocation)
    return np.asarray(allocation[:, None] - taken + np.diag(taken.sum(axis=0)))


def _total(shares: Floats) -> Floats:
    """The sum over shares, in order: `ndarray.sum` picks its order by the array's shape."""
    return np.asarray(reduce(np.add, shares))


def _project(values: Floats, total: ArrayLike) -> Floats:
    """The nearest split of `total` over the first axis: max(values - theta, 0).

    theta is the largest of (the sum of the k largest values - total) / k.
    """
    ranked = np.sort(values, axis=0)[::-1]
    theta = running = ranked[0] - np.asarray(total)
    for count, value in enumerate(ranked[1:], start=2):
        running = running + value
        theta = np.maximum(theta, running / count)
    return np.asarray(np.maximum(values - theta, 0))
