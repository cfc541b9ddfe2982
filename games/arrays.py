"""The array layout that the whole engine shares.

The last two axes are always (group, seat). A fact that a whole group shares has a seat axis of
length 1, and so broadcasts. Any other axis, such as actions, modes or rounds, comes first.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

Outcome: TypeAlias = dict[str, Array]
"""Everything that happened in a round. It is stored, and never leaves the server."""

Feedback: TypeAlias = dict[str, Array]
"""What the treatment tells each seat about a round. People and bots get the same."""

# glibc returns freed memory to the system until it has seen a block this large freed. Taking that
# memory back in every round would double the time of a large batch. The block is never touched.
np.empty(30 * 2**20, np.uint8)


def shown_to_all(values: Array) -> Array:
    """Turn one value per seat, (..., groups, seats), into a list that every seat sees."""
    return np.moveaxis(values, -1, -2)[..., None]


def one_hot(index: Array, size: int) -> Array:
    """Mark each index along a new first axis."""
    marks: Array = np.arange(size, dtype=index.dtype).reshape(-1, *[1] * index.ndim) == index
    return marks
