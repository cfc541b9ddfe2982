"""Two-sided permutation tests of a difference in means, for many statistics at once.

Every relabelling is tried where there are few, and a seeded sample of them otherwise.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

import numpy as np

from games.arrays import Array

from .spans import divide

Stratum: TypeAlias = tuple[Array, Array]
"""The two treatments' values among groups that are otherwise alike. Each is (groups, statistics),
with NaN where a group has none. One group in two conditions is a stratum of its own."""

RELABELLINGS = 19_999
_MOST_CELLS = 2_000_000
_TIE = 1e-9


class Tested(NamedTuple):
    """The outcome for each statistic."""

    p: Array
    p_among_statistics: Array
    """Adjusted for the other statistics, by Westfall and Young's step-down maximum."""
    smallest_p: float
    """What the clearest possible difference would give with so few groups."""
    exact: bool


def permutation_test(strata: Sequence[Stratum], relabellings: int = RELABELLINGS) -> Tested:
    """Test whether the groups could have been dealt their labels by chance, within each stratum."""
    scores = _standardised(np.concatenate([_centred(np.concatenate(pair)) for pair in strata]))
    labels = [np.repeat([1.0, 0.0], [len(first), len(second)]) for first, second in strata]
    ways = math.prod(math.comb(len(first) + len(second), len(first)) for first, second in strata)
    # With equal sizes, swapping the two labels gives the same gap.
    mirrored = all(len(first) == len(second) for first, second in strata)
    smallest = max((1 + mirrored) / ways, 1 / (relabellings + 1))
    exact = ways <= relabellings + 1 and ways * len(scores) <= _MOST_CELLS
    dealt = [_every_way(labels)] if exact else _random_ways(labels, relabellings)
    alone, adjusted = np.maximum(_p_values(scores, np.concatenate(labels), dealt), smallest)
    return Tested(alone, adjusted, smallest, exact)


def _centred(values: Array) -> Array:
    """The sum of these over one side is n₁n₂/n times the difference between the sides' means."""
    means = divide(np.nansum(values, axis=0), (~np.isnan(values)).sum(axis=0))
    return np.nan_to_num(values - means)


def _standardised(scores: Array) -> Array:
    """Put statistics on one scale, which no relabelling changes. Rounding noise becomes 0."""
    spread = np.sqrt((scores**2).mean(axis=0))
    return np.nan_to_num(divide(scores, np.where(spread > _TIE, spread, 0)))


def _every_way(labels: Sequence[Array]) -> Array:
    ends = np.cumsum([len(of_stratum) for of_stratum in labels])
    picks = (
        combinations(range(end - len(of_stratum), end), int(of_stratum.sum()))
        for of_stratum, end in zip(labels, ends, strict=True)
    )
    in_first = np.array([sum(picked, ()) for picked in product(*picks)])
    ways = np.zeros((len(in_first), ends[-1]))
    np.put_along_axis(ways, in_first, 1, axis=1)
    return ways


def _random_ways(labels: Sequence[Array], amount: int) -> Iterator[Array]:
    """Yield random relabellings in chunks, after the true one, which keeps the test valid."""
    true = np.concatenate(labels)
    yield true[None]
    random, most = np.random.default_rng(0), max(1, _MOST_CELLS // len(true))
    for done in range(0, amount, most):
        rows = min(most, amount - done)
        yield np.hstack([random.permuted(np.tile(each, (rows, 1)), axis=1) for each in labels])


def _p_values(scores: Array, labels: Array, relabellings: Iterable[Array]) -> Array:
    """Give the plain and the adjusted p-values, (2, statistics)."""
    observed = np.abs(labels @ scores)
    order = np.argsort(observed, kind="stable")
    bar = observed[order] - _TIE
    reached, tried = np.zeros((2, len(order))), 0
    for chunk in relabellings:
        by_chance = np.abs(chunk @ scores[:, order])
        reached[0] += (by_chance >= bar).sum(axis=0)
        reached[1] += (np.maximum.accumulate(by_chance, axis=1) >= bar).sum(axis=0)
        tried += len(chunk)
    # A smaller gap is never more significant than a larger one.
    reached[1] = np.maximum.accumulate(reached[1, ::-1])[::-1]
    return reached[:, np.argsort(order)] / tried
