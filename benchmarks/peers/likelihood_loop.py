"""The log-likelihood of weighted fictitious play, by a plain loop for each player.

It uses Python's own floats, which for four actions are several times faster than NumPy's arrays.
"""

import math


def log_likelihood(choices, observed, prior, recency, precision, tremble):
    """`observed` has, for each round, what each action earned against the other players."""
    expected, total = prior, 0.0
    for choice, payoffs in zip(choices, observed, strict=True):
        top = max(expected)
        weights = [math.exp(precision * (value - top)) for value in expected]
        total += math.log((1 - tremble) * weights[choice] / sum(weights) + tremble / len(weights))
        expected = [
            recency * old + (1 - recency) * new for old, new in zip(expected, payoffs, strict=True)
        ]
    return total
