"""Array types, and the one preparation that the matrix algorithms share."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def normalised(matrix: ArrayLike) -> tuple[Floats, float]:
    """The same game with centred columns that span at most 1, and the payoff that became 1.

    A constant added to a column changes no player's incentives, so tolerances on the result
    mean the same for payoffs in cents and in thousands.
    """
    payoffs = np.asarray(matrix, dtype=float)
    unit = float(np.ptp(payoffs, axis=0).max()) or 1.0
    return (payoffs - payoffs.mean(axis=0)) / unit, unit
