"""Many small maximisations at once, so that one pass over the data serves them all.

Points are (..., problems, dimensions). Each coordinate is an angle whose squared sine places a
parameter in its range. There are then no bounds to respect, and a maximum at a bound is as smooth
as any other. SciPy's optimisers take one problem and one point at a time, which for hundreds of
players costs far more in calls than in arithmetic.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations

import numpy as np

from games.arrays import Array

Objective = Callable[[Array, Array], Array]
"""From points (tries, problems, dimensions) and the problems' indices to (tries, problems)."""

QUARTER_TURN = np.pi / 2
TOLERANCE = 5e-3

# Differences start wide, to see past the steps that a best-reply rule puts into a likelihood.
WIDE, NARROW = 0.016, 0.001

_LONGEST_STEP, _ESCAPE_STEP = 0.4, 0.03
_STEP_FACTORS = np.array([2.0, 1.0, 0.35, 0.08])[:, None, None]
_SCAN = np.geomspace(0.003, 1.0, 8)
_STARTS_PER_DIMENSION = 12
_RACE_STEPS, _FINALISTS, _MOST_SCANS = 3, 3, 4


def folded(points: Array) -> Array:
    """Give the same parameters by angles from 0 to a quarter turn."""
    return np.arcsin(np.abs(np.sin(points)))


@cache
def stencil(dimensions: int) -> Array:
    """Give the offsets for `slopes`: none, up and down each axis, and up each pair of axes."""
    axes = np.eye(dimensions)
    pairs = [first + second for first, second in combinations(axes, 2)]
    return np.array([np.zeros(dimensions), *axes, *-axes, *pairs])[:, None]


def slopes(values: Array, radius: float | Array, dimensions: int) -> tuple[Array, Array]:
    """Give each problem's gradient, and its curvature downward, from values on the stencil."""
    rise = (values[1:] - values[0]).T
    up, down, pairs = np.split(rise, [dimensions, 2 * dimensions], axis=1)
    first, second = np.triu_indices(dimensions, 1)
    bend = np.zeros((len(rise), dimensions, dimensions))
    bend[:, first, second] = bend[:, second, first] = up[:, first] + up[:, second] - pairs
    bend[:, range(dimensions), range(dimensions)] = -(up + down)
    width = np.reshape(radius, (-1, 1))
    return (up - down) / (2 * width), bend / width[..., None] ** 2


def _newton_step(gradient: Array, curvature: Array) -> Array:
    bends, axes = np.linalg.eigh(curvature)
    along = np.einsum("pij,pi->pj", axes, gradient)
    length = np.minimum(np.abs(along) / np.maximum(np.abs(bends), 1e-6), _LONGEST_STEP)
    # Every bound is a stationary point: where the likelihood bends upward, leave it.
    length = np.where(bends < -TOLERANCE, np.maximum(length, _ESCAPE_STEP), length)
    return np.einsum("pij,pj->pi", axes, np.copysign(length, along))


def best_of(tries: Array, values: Array) -> tuple[Array, Array]:
    """Give each problem's best try, and its value."""
    best, problems = values.argmax(axis=0), np.arange(values.shape[1])
    return tries[best, problems], values[best, problems]


def climb(
    objective: Objective,
    starts: Array,
    steps: int = 40,
    radius: float = NARROW,
    tolerance: float = TOLERANCE,
) -> tuple[Array, Array]:
    """Go uphill from each start by Newton's method; give the points reached and their values."""
    points, (problems, dimensions) = starts.copy(), starts.shape
    active = np.arange(problems)
    if not dimensions:
        return points, objective(points[None], active)[0]
    values, radii = np.empty(problems), np.full(problems, radius)
    for _ in range(steps):
        here, width = points[active], radii[active]
        around = here + stencil(dimensions) * width[:, None]
        near = objective(around, active)
        ahead = here + _STEP_FACTORS * _newton_step(*slopes(near, width, dimensions))
        points[active], values[active] = best_of(
            np.concatenate([around, ahead]), np.concatenate([near, objective(ahead, active)])
        )
        radii[active] = np.maximum(width / 4, NARROW)
        active = active[(values[active] - near[0] > tolerance) | (width > NARROW)]
        if not len(active):
            break
    return points, values


def spread(dimensions: int, dense: bool = False) -> Array:
    """Give starts that fill the space evenly, by the golden ratio's kin in more dimensions."""
    ratio = 2.0
    for _ in range(30):
        ratio = (1 + ratio) ** (1 / (dimensions + 1))
    count = _STARTS_PER_DIMENSION * dimensions * (dimensions if dense else 1)
    places = (0.5 + np.arange(count)[:, None] / ratio ** np.arange(1, dimensions + 1)) % 1
    return np.arcsin(np.sqrt(places))


def scan(objective: Objective, points: Array) -> tuple[Array, Array]:
    """Try near and far values of each parameter in turn, to get off plateaus and lesser peaks."""
    problems, dimensions = points.shape
    moves = [
        sign * size * axis for axis in np.eye(dimensions) for size in _SCAN for sign in (1, -1)
    ]
    tries = points + np.array([np.zeros(dimensions), *moves])[:, None]
    return best_of(tries, objective(tries, np.arange(problems)))


def highest_peak(objective: Objective, dimensions: int) -> Array:
    """Search the whole space for one problem's maximum.

    The starts that look best at first often share a plateau, such as that of a very high precision.
    The best start in each third of each parameter's range therefore runs a short race.
    """
    starts = spread(dimensions, dense=True)
    values = objective(starts[:, None], np.arange(1))
    third = (3 * np.sin(starts) ** 2).astype(int)
    runners = np.unique([np.where(third == k, values, -np.inf).argmax(axis=0) for k in range(3)])
    points, values = climb(objective, starts[runners], _RACE_STEPS, WIDE)
    finalists = points[np.argsort(-values, kind="stable")[:_FINALISTS]]
    points, values = climb(objective, finalists, radius=WIDE / 4)
    peak, height = best_of(points[:, None], values[:, None])
    for _ in range(_MOST_SCANS):
        other, value = scan(objective, peak)
        if value[0] <= height[0] + TOLERANCE:
            break
        peak, height = climb(objective, other, radius=WIDE / 4)
    return peak[0]
