"""Splitting points into as many clusters as have valleys between them, which may be just one.

k-means splits anything, and scores such as the silhouette also reward cutting up a skewed or
curved cloud. So a split is accepted only if, between every two of its clusters, significantly
fewer points lie around the midpoint than around either centre.
"""

from itertools import combinations

import numpy as np
from scipy.special import bdtr
from threadpoolctl import threadpool_limits

from games.arrays import Array

MOST_CLUSTERS = 6
LEVEL = 0.05
LEVEL_FOR_MORE = 0.01
"""A split must meet this level to replace one with fewer clusters."""

MOST_ON_ONE_FEATURE = 3
LEAST_VALUES = 30
COST_OF_ONE_FEATURE = 20
"""Multiplies the p-value of a split on one feature, since about this many are tried."""

# Added to the variance within clusters, so that few points cannot single out a chance direction.
RIDGE = 0.3

# Two clusters share groups if their points meet this often, as a share of what chance would give.
LEAST_MIXING = 0.25


def partition(points: Array, group: Array) -> Array:
    """Label standardised points (points, features) from 0, the largest cluster first."""
    best = np.zeros(len(points), np.intp)
    for p, labels in _splits(points):
        if (p < LEVEL_FOR_MORE and share_groups(labels, group)) if best.any() else p < LEVEL:
            best = labels
    by_size: Array = np.argsort(np.argsort(-np.bincount(best), kind="stable"))[best]
    return by_size


def _splits(points: Array) -> list[tuple[float, Array]]:
    # scikit-learn takes a second to import, and its threads can be limited only once it is loaded.
    import sklearn.cluster  # noqa: F401

    # On a busy machine, threads that wait for each other make small fits ten times slower.
    with threadpool_limits(1):
        return [_best_split(points, size) for size in range(2, MOST_CLUSTERS + 1)]


def _best_split(points: Array, size: int) -> tuple[float, Array]:
    """Split on all features and on each alone, and give the split with the clearest valleys.

    Several features that measure one thing can outvote the one in which the clusters differ.
    """
    labels = _k_means(points, size, starts=10)
    splits = [(valley_p_value(points, labels), labels)]
    for feature in points.T if size <= MOST_ON_ONE_FEATURE else ():
        # A share of very few moves takes few values, with gaps between them that mean nothing.
        if len(np.unique(feature.round(6))) >= min(LEAST_VALUES, len(points) / 3):
            labels = _k_means(feature[:, None], size, starts=2)
            splits.append((valley_p_value(points, labels) * COST_OF_ONE_FEATURE, labels))
    return min(splits, key=lambda split: split[0])


def _k_means(points: Array, size: int, starts: int) -> Array:
    from sklearn.cluster import KMeans

    if len(np.unique(points.round(6), axis=0)) < size:
        return np.zeros(len(points), np.intp)
    labels: Array = KMeans(size, n_init=starts, random_state=0).fit_predict(points)
    return labels


def valley_p_value(points: Array, labels: Array) -> float:
    """Test for a valley between each two clusters, and give the largest p-value.

    Points are placed on the pair's discriminant axis, with the centres at 0 and 1. Without a
    valley, a window around ½ holds at least as many as the emptier of those around 0 and 1.
    Each point is left out of its own centre: in many dimensions, its pull would open a false gap.
    """
    centres = np.array([points[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    residuals = points - centres[labels]
    within = residuals.T @ residuals / len(points) + RIDGE * np.eye(points.shape[1])
    pull = residuals / np.maximum(np.bincount(labels)[labels, None] - 1, 1)
    p_values = []
    for one, other in combinations(range(len(centres)), 2):
        pair = np.isin(labels, (one, other))
        start, end = (centres[k] - pull[pair] * (labels[pair, None] == k) for k in (one, other))
        axis = np.linalg.solve(within, (end - start).T).T
        place = ((points[pair] - start) * axis).sum(axis=1) / ((end - start) * axis).sum(axis=1)
        first, middle, last = ((np.abs(place - at) <= 0.25).sum() for at in (0, 0.5, 1))
        p_values.append(float(bdtr(middle, middle + min(first, last), 0.5)))
    return max(p_values, default=1.0)


def share_groups(labels: Array, group: Array) -> bool:
    """Tell whether all clusters meet in groups. If two don't, the group may be what differs."""
    members = np.zeros((group.max() + 1, labels.max() + 1))
    np.add.at(members, (group, labels), 1)
    sizes, shares = members.sum(axis=1), members.sum(axis=0) / len(labels)
    expected = (sizes * (sizes - 1)).sum() * np.outer(shares, shares)
    apart = ~np.eye(len(shares), dtype=bool)
    return bool((members.T @ members >= LEAST_MIXING * expected)[apart].all())
