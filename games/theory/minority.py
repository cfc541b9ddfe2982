"""The replica solution of the minority game model (Challet, Marsili and Zecchina, 2000).

It holds for many players with two response modes each and random histories. With
e = erf(z / sqrt 2) and Q = 1 - sqrt(2 / pi) exp(-z^2 / 2) / z - (1 - 1 / z^2) e, the z that solves
alpha = z^2 (1 + Q) gives

    predictability = (1 + Q) (1 - e / alpha)^2 / 2
    volatility = predictability + (1 - Q) / 2
    frozen = 1 - e
"""

from math import erf, exp, pi, sqrt
from typing import NamedTuple


class ReplicaSolution(NamedTuple):
    volatility: float
    predictability: float
    frozen: float


def replica_solution(alpha: float) -> ReplicaSolution | None:
    """The steady state at alpha = 2^memory / seats, or None below the critical alpha."""
    from scipy.optimize import brentq

    if alpha < critical_alpha():
        return None
    # Q lies between 0 and 1, which brackets z.
    z = brentq(lambda z: _alpha(z) - alpha, sqrt(alpha / 2), sqrt(alpha) + 1)
    overlap, switching = _overlap(z), _switching(z)
    predictability = (1 + overlap) * (1 - switching / alpha) ** 2 / 2
    return ReplicaSolution(predictability + (1 - overlap) / 2, predictability, 1 - switching)


def critical_alpha() -> float:
    """Where predictability reaches zero: alpha = e."""
    from scipy.optimize import brentq

    return _alpha(brentq(lambda z: _alpha(z) - _switching(z), 0.1, 1.0))


def _switching(z: float) -> float:
    return erf(z / sqrt(2))


def _overlap(z: float) -> float:
    return 1 - sqrt(2 / pi) * exp(-z * z / 2) / z - (1 - 1 / z**2) * _switching(z)


def _alpha(z: float) -> float:
    return z * z * (1 + _overlap(z))
