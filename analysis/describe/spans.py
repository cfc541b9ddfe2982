"""Stretches of a sample's rows, over which statistics are taken: groups, or blocks of rounds."""

from typing import NamedTuple, Self

import numpy as np

from games.arrays import Array

from ..study import Sample

MOST_BLOCKS = 12


class Ratio(NamedTuple):
    """A rate for each span and seat, in two parts so that it can be pooled over seats."""

    above: Array
    below: Array

    def by_seat(self) -> Array:
        """Give each player's rate, (spans, seats)."""
        return divide(self.above, self.below)

    def pooled(self) -> Array:
        """Give each span's rate."""
        return divide(self.above.sum(axis=-1), self.below.sum(axis=-1))


def divide(above: Array, below: Array) -> Array:
    """Divide, with NaN where there is nothing to divide by."""
    result = np.full(np.broadcast(above, below).shape, np.nan)
    return np.divide(above, below, out=result, where=below > 0)


class Spans:
    """Consecutive rows of one group each. Every array taken or given has rows or spans first."""

    def __init__(self, sample: Sample, block_of_row: Array) -> None:
        opens = (np.diff(sample.group_of_row, prepend=-1) | np.diff(block_of_row, prepend=-1)) != 0
        self.starts = np.flatnonzero(opens)
        self.ends = np.append(self.starts[1:], len(opens)) - 1
        self.of_row = np.cumsum(opens) - 1
        self.group = sample.group_of_row[self.starts]
        self.block = block_of_row[self.starts]

    @classmethod
    def of_groups(cls, sample: Sample) -> Self:
        """Make one span of each group."""
        return cls(sample, np.zeros_like(sample.rounds))

    @classmethod
    def of_blocks(cls, sample: Sample, length: int) -> Self:
        """Cut each group into blocks of `length` rounds."""
        return cls(sample, (sample.rounds - 1) // length)

    @classmethod
    def of_halves(cls, sample: Sample) -> Self:
        """Cut each group into the first and the second half of its own rounds."""
        lengths = np.bincount(sample.group_of_row)
        middles = np.cumsum(lengths) - lengths // 2
        is_late = np.arange(len(sample.rounds)) >= middles[sample.group_of_row]
        return cls(sample, is_late.astype(int))

    def __len__(self) -> int:
        return len(self.starts)

    def sum(self, values: Array) -> Array:
        """Add up each span's rows."""
        return np.add.reduceat(values, self.starts, axis=0, dtype=float)

    def mean(self, values: Array) -> Array:
        """Average each span's rows."""
        means: Array = (self.sum(values).T / (self.ends - self.starts + 1)).T
        return means

    def rate(self, values: Array, where: Array) -> Ratio:
        """Average over the marked cells only."""
        return Ratio(self.sum(values * where), self.sum(where))

    def tabulate(self, codes: Array, size: int, weights: Array) -> Array:
        """Add up (rows, columns) of weights by their codes, as (spans, columns, size)."""
        columns = codes.shape[1]
        cells = (self.of_row[:, None] * columns + np.arange(columns)) * size + codes
        totals = np.bincount(cells.ravel(), weights.ravel(), len(self) * columns * size)
        return totals.reshape(len(self), columns, size)


def block_length(rounds: int) -> int:
    """Choose a round length (1, 2, 5, 10, 20 …) that cuts a game into a dozen blocks or fewer."""
    lengths = (step * 10**power for power in range(len(str(rounds))) for step in (1, 2, 5))
    return next(length for length in lengths if length * MOST_BLOCKS >= rounds)


def earlier(values: Array, lag: int = 1) -> Array:
    """Line each row up with the one `lag` rows before. `reaches_back` says where that is sound."""
    return np.roll(values, lag, axis=0)


def reaches_back(sample: Sample, lag: int = 1) -> Array:
    """Mark the rows that end an unbroken run of `lag` + 1 rounds of one group."""
    rows = np.arange(len(sample.follows))
    run_starts = np.maximum.accumulate(np.where(sample.follows, 0, rows))
    reaches: Array = rows - run_starts >= lag
    return reaches
