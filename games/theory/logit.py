"""The symmetric logit equilibrium x = softmax(precision * Ax), and its stability.

A game can have several. This is the principal one: the branch that starts from uniform play at
precision 0 (McKelvey and Palfrey, 1995), followed by arc length so that it may turn back. Points
on it are (z, precision) with scores z = precision * A softmax(z), which never underflow.

Stability is under the continuous-time dynamics dx/dt = softmax(precision * Ax) - x: every
eigenvalue of precision * A (diag x - xx') must have a real part below 1.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from games.theory.arrays import Floats, normalised

# In units of the payoffs' range. Any higher precision, infinity included, is treated as this.
_MAX_PRECISION = 1e6
_MAX_STEPS = 10_000
_MAX_CORRECTIONS = 8
_MAX_SHARE_CHANGE = 0.05
_MIN_TANGENT_COSINE = 0.99
_BIFURCATION_STEP = 1e-6


def logit_equilibrium(matrix: ArrayLike, precision: float) -> Floats:
    """Each action's probability where the principal branch first reaches `precision`."""
    payoffs, unit = normalised(matrix)
    return _shares(_point_at(payoffs, precision * unit))


def is_stable(matrix: ArrayLike, precision: float) -> bool:
    """Whether play that starts near the logit equilibrium returns to it."""
    payoffs, unit = normalised(matrix)
    return _growth_rate(payoffs, _point_at(payoffs, precision * unit)) < 0


def critical_precision(matrix: ArrayLike) -> float | None:
    """The precision at which the principal branch first loses stability; None if it never does."""
    payoffs, unit = normalised(matrix)
    point = _first_zero(payoffs, lambda point: _growth_rate(payoffs, point))
    return None if point is None else float(point[-1] / unit)


def _point_at(payoffs: Floats, precision: float) -> Floats:
    point = _first_zero(payoffs, lambda point: point[-1] - min(precision, _MAX_PRECISION))
    assert point is not None, "the branch is followed past the highest precision"
    return point


def _shares(point: Floats) -> Floats:
    weights = np.exp(point[:-1] - point[:-1].max())
    return np.asarray(weights / weights.sum())


def _feedback(payoffs: Floats, point: Floats) -> Floats:
    """The derivative of precision * A softmax(z) by z."""
    shares = _shares(point)
    return np.asarray(point[-1] * (payoffs - (payoffs @ shares)[:, None]) * shares)


def _growth_rate(payoffs: Floats, point: Floats) -> float:
    return float(np.linalg.eigvals(_feedback(payoffs, point)).real.max() - 1)


def _jacobian(payoffs: Floats, point: Floats, tangent: Floats) -> Floats:
    """Of z - precision * A softmax(z), above a row that holds the distance along `tangent`."""
    by_scores = np.eye(len(payoffs)) - _feedback(payoffs, point)
    return np.vstack([np.column_stack([by_scores, -payoffs @ _shares(point)]), tangent])


def _advance(payoffs: Floats, point: Floats, tangent: Floats, step: float) -> tuple[Floats, bool]:
    """Step along the tangent and return to the branch by Newton's method; say if that worked."""
    point = point + step * tangent
    for _ in range(_MAX_CORRECTIONS):
        residual = np.append(point[:-1] - point[-1] * payoffs @ _shares(point), 0)
        correction = np.linalg.lstsq(_jacobian(payoffs, point, tangent), residual)[0]
        point = point - correction
        if np.abs(correction).max() <= 1e-10 * (1 + abs(point[-1])):
            return point, True
    return point, False


def _direction(payoffs: Floats, point: Floats, previous: Floats) -> tuple[Floats, float]:
    """The unit tangent that continues `previous`, and the branch's orientation."""
    jacobian = _jacobian(payoffs, point, previous)
    tangent = np.linalg.lstsq(jacobian, np.eye(len(point))[-1])[0]
    return tangent / np.linalg.norm(tangent), float(np.linalg.slogdet(jacobian).sign)


def _steps(payoffs: Floats) -> Iterator[tuple[Floats, Floats, float, Floats]]:
    """The branch as (start, tangent, length, end) pieces, until past the highest precision."""
    point, step = np.zeros(len(payoffs) + 1), 0.1
    tangent, orientation = _direction(payoffs, point, np.eye(len(point))[-1])
    for _ in range(_MAX_STEPS):
        end, converged = _advance(payoffs, point, tangent, step)
        next_tangent, next_orientation = _direction(payoffs, end, tangent)
        smooth = (
            np.abs(_shares(end) - _shares(point)).max() <= _MAX_SHARE_CHANGE
            and tangent @ next_tangent >= _MIN_TANGENT_COSINE
            and next_orientation == orientation
        )
        # A change of orientation is a jump to another branch, unless it survives the smallest
        # step: then two branches really cross, and this one goes straight on.
        if not converged or not (smooth or step < _BIFURCATION_STEP * (1 + point[-1])):
            step /= 2
            continue
        yield point, tangent, step, end
        if end[-1] > _MAX_PRECISION:
            return
        point, tangent, orientation, step = end, next_tangent, next_orientation, 1.5 * step
    raise ArithmeticError("The logit equilibrium of this matrix could not be traced.")


def _first_zero(payoffs: Floats, measure: Callable[[Floats], float]) -> Floats | None:
    """The first point of the branch at which `measure`, not positive at its start, reaches 0."""
    from scipy.optimize import brentq

    piece = next((piece for piece in _steps(payoffs) if measure(piece[-1]) >= 0), None)
    if piece is None:
        return None
    start, tangent, length, _ = piece

    def along(distance: float) -> Floats:
        return _advance(payoffs, start, tangent, distance)[0]

    if measure(along(0)) >= 0:
        return start
    return along(brentq(lambda distance: measure(along(distance)), 0, length))
