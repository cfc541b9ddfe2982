"""Two-sided permutation tests of a difference in means, for many statistics at once.

Values are (groups, statistics), with NaN where a group has none. Every relabelling is tried
where there are few, and a seeded sample of them otherwise.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from games.arrays import Array

from .spans import divide

RELABELLINGS = 19_999
_CHUNK_CELLS = 1_000_000
_TIE = 1e-9


class Tested(NamedTuple):
    """The outcome for each statistic."""

    p: Array
    p_among_statistics: Array
    """Adjusted for the other statistics, by Westfall and Young's step-down maximum."""
    smallest_p: float
    """What the clearest possible difference would give with so few groups."""
    exact: bool


def compare_groups(first: Array, second: Array, relabellings: int = RELABELLINGS) -> Tested:
    """Test whether two sets of independent groups could have been dealt their labels by chance."""
    values = np.concatenate([first, second])
    known = (~np.isnan(values)).astype(float)
    scores = _scaled(values - divide(np.nansum(values, axis=0), known.sum(axis=0)))
    size, total = len(first), len(values)

    def gaps(in_first: Array) -> Array:
        sums, counts = in_first @ scores, in_first @ known
        others = divide(scores.sum(axis=0) - sums, known.sum(axis=0) - counts)
        return np.nan_to_num(np.abs(divide(sums, counts) - others))

    labels = (np.arange(total) < size).astype(float)
    ways = math.comb(total, size)
    # With equal sizes, swapping the two labels gives the same gap.
    smallest = (2 if 2 * size == total else 1) / ways
    if ways <= relabellings + 1:
        chosen = np.array(list(itertools.combinations(range(total), min(size, total - size))))
        every = np.zeros((ways, total))
        np.put_along_axis(every, chosen, 1, axis=1)
        return Tested(*_p_values(gaps, labels, [every]), smallest, exact=True)
    drawn = _drawn(labels, relabellings, lambda random, rows: random.permuted(rows, axis=1))
    return Tested(*_p_values(gaps, labels, drawn), max(smallest, 1 / (relabellings + 1)), False)


def compare_pairs(first: Array, second: Array, relabellings: int = RELABELLINGS) -> Tested:
    """Test the same groups in two conditions, by swapping the conditions within groups."""
    scores, size = _scaled(first - second), len(first)

    def gaps(signs: Array) -> Array:
        gap: Array = np.abs(signs @ scores)
        return gap

    signs = np.ones(size)
    if 2**size <= relabellings + 1:
        every = np.array(list(itertools.product((1.0, -1.0), repeat=size)))
        return Tested(*_p_values(gaps, signs, [every]), 2 / 2**size, exact=True)
    drawn = _drawn(signs, relabellings, lambda random, rows: random.choice((1.0, -1.0), rows.shape))
    return Tested(*_p_values(gaps, signs, drawn), 1 / (relabellings + 1), exact=False)


def _scaled(values: Array) -> Array:
    """Put statistics on one scale, which no relabelling changes. Rounding noise becomes 0."""
    spread = np.sqrt(divide(np.nansum(values**2, axis=0), (~np.isnan(values)).sum(axis=0)))
    return np.nan_to_num(divide(values, np.where(spread > _TIE, spread, 0)))


def _drawn(
    labels: Array, amount: int, shuffle: Callable[[np.random.Generator, Array], Array]
) -> Iterator[Array]:
    """Yield random relabellings in chunks, after the true one, which keeps the test valid."""
    yield labels[None]
    random, rows = np.random.default_rng(0), max(1, _CHUNK_CELLS // len(labels))
    for done in range(0, amount, rows):
        yield shuffle(random, np.tile(labels, (min(rows, amount - done), 1)))


def _p_values(
    gaps: Callable[[Array], Array], labels: Array, relabellings: Iterable[Array]
) -> tuple[Array, Array]:
    observed = gaps(labels[None])[0]
    order = np.argsort(observed, kind="stable")
    bar = observed[order] - _TIE
    reached, tried = np.zeros((2, len(order))), 0
    for chunk in relabellings:
        by_chance = gaps(chunk)[:, order]
        reached[0] += (by_chance >= bar).sum(axis=0)
        reached[1] += (np.maximum.accumulate(by_chance, axis=1) >= bar).sum(axis=0)
        tried += len(chunk)
    # A smaller gap is never more significant than a larger one.
    reached[1] = np.maximum.accumulate(reached[1, ::-1])[::-1]
    alone, adjusted = reached[:, np.argsort(order)] / tried
    return alone, adjusted
