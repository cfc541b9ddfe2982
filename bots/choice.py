"""Choice rules: from values to weights, and on to a choice. Choices are the first axis."""

import math

import numpy as np

from games.arrays import Array

# Sums that are equal on paper differ in floating point by far less than this share of their size.
TIE_TOLERANCE = 1e-10

_SMALLEST_WEIGHT = 1e-300


def proportional(values: Array) -> Array:
    """Weigh choices by their values, and equally where all have decayed to 0."""
    return values + _SMALLEST_WEIGHT


def best(values: Array) -> Array:
    """Give the best choices equal weight, so that ties are broken at random."""
    top = np.maximum.reduce(values)
    is_best: Array = values >= top - TIE_TOLERANCE * (1 + np.abs(top))
    return is_best.view(np.int8)


def is_infinite(precision: float | Array) -> bool:
    """Tell whether a precision stands for best reply. Fitted arrays are always finite."""
    return isinstance(precision, float) and precision == math.inf


def logit(values: Array, precision: float | Array) -> Array:
    """Weigh choices by exp(precision·value). Infinite precision is best reply."""
    if is_infinite(precision):
        return best(values)
    weights: Array = values - np.maximum.reduce(values)
    weights *= precision
    np.exp(weights, out=weights)
    return weights


def sample(weights: Array, uniform: Array) -> Array:
    """Draw one choice per seat, with probability in proportion to its weight."""
    # Row by row, since NumPy's cumsum along the first axis is several times slower.
    bounds = [weights[0]]
    for weight in weights[1:]:
        bounds.append(bounds[-1] + weight)
    point = uniform * bounds.pop()
    choice: Array = (bounds[0] <= point).view(np.int8)
    for bound in bounds[1:]:
        choice += (bound <= point).view(np.int8)
    return choice
