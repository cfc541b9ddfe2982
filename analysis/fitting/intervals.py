"""95% intervals by profile likelihood, which stay honest at bounds and where data say nothing.

A value is inside if, with the other parameters refitted, it costs little likelihood. People differ
more than a pooled model allows, so the cost that is tolerated grows by the ratio of the variance
clustered by player to the model's own, where that ratio is above 1.
"""

from collections.abc import Callable

import numpy as np

from games.arrays import Array

from .search import NARROW, QUARTER_TURN, best_of, climb, folded, slopes, stencil

Z_95 = 1.959964

_ATTEMPTS = 9
_CLOSE_ENOUGH = 0.05
_LEAST_CURVATURE = 1.0


def profile_intervals(of_players: Callable[[Array], Array], peak: Array) -> tuple[Array, Array]:
    """Give the lower and upper ends as angles, exactly 0 or a quarter turn where data set no end.

    `of_players` takes points (tries, dimensions) to log-likelihoods (tries, players).
    """
    dimensions, peak = len(peak), folded(peak)
    around = of_players(peak + NARROW * stencil(dimensions)[:, 0])
    scores, curvatures = slopes(around, NARROW, dimensions)
    bends, axes = np.linalg.eigh(curvatures.sum(axis=0))
    covariance = (axes / np.maximum(np.abs(bends), _LEAST_CURVATURE)) @ axes.T
    variance = np.diag(covariance)
    clustered = (((scores - scores.mean(axis=0)) @ covariance) ** 2).sum(axis=0)
    inflation = np.maximum(clustered / variance, 1)

    # One problem for each end of each interval.
    held, side = np.tile(np.arange(dimensions), 2), np.repeat([-1, 1], dimensions)
    ridge = side[:, None] * (covariance / variance[:, None])[held]
    room = np.where(side > 0, QUARTER_TURN - peak[held], peak[held])
    tolerated = (Z_95**2 / 2 * inflation)[held]
    guess = Z_95 * np.sqrt(variance * inflation)[held]
    distance = _reach(of_players, peak, around[0].sum(), held, ridge, room, tolerated, guess)
    ends = np.where(distance >= room, (side > 0) * QUARTER_TURN, peak[held] + side * distance)
    return ends[:dimensions], ends[dimensions:]


def _reach(
    of_players: Callable[[Array], Array],
    peak: Array,
    height: float,
    held: Array,
    ridge: Array,
    room: Array,
    tolerated: Array,
    guess: Array,
) -> Array:
    """Find how far each held parameter can go. If the search does not settle, it errs outward."""
    inside, outside = np.zeros_like(room), np.full_like(room, np.inf)
    last_inside = np.tile(peak, (len(held), 1))
    distance, found = np.minimum(guess, room), room.copy()
    active = np.flatnonzero(room > 0)
    for _ in range(_ATTEMPTS):
        if not len(active):
            break
        now, along = distance[active], ridge[active]
        starts = np.stack([peak + now[:, None] * along, last_inside[active]])
        starts[1, range(len(active)), held[active]] = starts[0, range(len(active)), held[active]]
        points, values = _refit_others(of_players, starts, held[active])
        # This is 1 at the end of the interval, and grows about evenly with the distance.
        ratio = np.sqrt(np.maximum(height - values, 1e-9) / tolerated[active])
        is_in = ratio < 1
        inside[active[is_in]], last_inside[active[is_in]] = now[is_in], points[is_in]
        outside[active[~is_in]] = now[~is_in]
        ridge[active[is_in]] = ((points - peak) / now[:, None])[is_in]
        aim = np.minimum(now / np.maximum(ratio, 0.25), room[active])
        low, high = inside[active], np.minimum(outside[active], room[active])
        settled = np.abs(ratio - 1) < _CLOSE_ENOUGH
        found[active] = np.where(settled, aim, high)
        margin = (high - low) / 8
        bracketed = np.where((aim > low + margin) & (aim < high - margin), aim, (low + high) / 2)
        distance[active] = np.where(np.isinf(outside[active]), aim, bracketed)
        active = active[~settled & (high - low > _CLOSE_ENOUGH * low * (high < room[active]))]
    return found


def _refit_others(
    of_players: Callable[[Array], Array], starts: Array, held: Array
) -> tuple[Array, Array]:
    """From the best of each problem's starts, maximise over all parameters but the held one."""
    dimensions = starts.shape[-1]

    def total(points: Array) -> Array:
        return of_players(points.reshape(-1, dimensions)).sum(axis=1).reshape(points.shape[:-1])

    start, _ = best_of(starts, total(starts))
    others = np.array([np.delete(np.eye(dimensions), index, axis=0) for index in held])

    def moved(shifts: Array, problems: Array) -> Array:
        return start[problems] + np.einsum("...pi,pij->...pj", shifts, others[problems])

    shifts, values = climb(
        lambda shifts, problems: total(moved(shifts, problems)),
        np.zeros((len(held), dimensions - 1)),
        steps=6,
        tolerance=0.1,
    )
    return moved(shifts, np.arange(len(held))), values


def frequency_intervals(counts: Array) -> tuple[Array, Array]:
    """Give Wilson intervals of the choices' shares, from counts (players, choices).

    The number of moves is discounted as far as players differ more than chance explains.
    """
    moves = counts.sum()
    share = counts.sum(axis=0) / moves
    clustered = ((counts - counts.sum(axis=1, keepdims=True) * share) ** 2).sum(axis=0)
    inflation = np.maximum(clustered / np.maximum(moves * share * (1 - share), 1e-12), 1)
    prior = Z_95**2 * inflation / moves
    half = np.sqrt(prior * share * (1 - share) + prior**2 / 4)
    low, high = ((share + prior / 2 + sign * half) / (1 + prior) for sign in (-1, 1))
    return np.where(share == 0, 0, low), np.where(share == 1, 1, high)
