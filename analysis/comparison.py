"""Observed play against what each fitted model predicts when it is left to play on its own.

A likelihood asks how well a model foresees the next move, given the real past. Here the model
makes its own past, which is the harder test.
"""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from bots.models.nash import Nash
from games.arrays import Array

from .clusters.moves import cluster_counts, move_clusters
from .describe.groups import group_statistics, statistics_of
from .describe.names import keys_of
from .describe.statistic import ROUNDING
from .fitting.replicas import SEED, Replicas, replicas_of
from .fitting.study import SampleFit, in_parallel
from .study import Sample

CLUSTER = "cluster "
"""Starts the name of a statistic that is the share of a move cluster."""

BAND = (0.025, 0.975)

# Among rare clusters, those that are largest in the data are so by luck, and would miss any band.
LARGEST_CLUSTERS, FEWEST_MOVES_IN_CLUSTER = 8, 10

_RESAMPLED_STUDIES = 1000


def compare_study(fits: Sequence[SampleFit], jobs: int = 1) -> list[pd.DataFrame]:
    """Give each sample's rows of comparison.csv: one for each model and statistic."""
    observed = [observed_in(of.sample) for of in fits]
    tasks = [
        (of.sample, fit.bots, values)
        for of, values in zip(fits, observed, strict=True)
        for fit in of.ranked
    ]
    compared = in_parallel(compare, tasks, jobs, "Simulating fitted models")
    tables = []
    for of, values in zip(fits, observed, strict=True):
        bands = {fit.name: next(compared) for fit in of.ranked}
        rows = pd.concat(bands, names=["model", "statistic"]).reset_index()
        rows["equilibrium"] = rows["statistic"].map(_equilibrium(of.sample, list(values.index)))
        tables.append(pd.DataFrame(keys_of(of.sample), rows.index).join(rows))
    return tables


def observed_in(sample: Sample) -> "pd.Series[float]":
    """Give the statistics' means over groups, and the shares of the largest move clusters."""
    clusters = move_clusters(sample)
    is_common = clusters.histogram >= FEWEST_MOVES_IN_CLUSTER
    shares = clusters.shares[is_common].head(LARGEST_CLUSTERS).add_prefix(CLUSTER)
    return pd.concat([group_statistics(sample).mean().dropna(), shares])


def compare(sample: Sample, bots: str, observed: "pd.Series[float]") -> pd.DataFrame:
    """Set a sample's statistics against the band in which 95% of such studies of bots fall."""
    predicted, low, high = _predicted(sample, replicas_of(sample, bots), list(observed.index))
    is_inside = (observed >= low - ROUNDING) & (observed <= high + ROUNDING)
    return pd.DataFrame(
        {
            "observed": observed,
            "predicted": predicted,
            "low": low,
            "high": high,
            "inside": is_inside.astype(int),
        }
    )


def _equilibrium(sample: Sample, names: Sequence[str]) -> dict[str, float]:
    """Give the value that theory has for a statistic, or else that of simulated `nash` bots."""
    values: dict[str, float] = {}
    if Nash().needs() <= sample.game.grants("full"):
        # The benchmark is the same whether or not the players were told enough to work it out.
        replicas = replicas_of(sample, Nash.name, information="full")
        values.update(zip(names, _predicted(sample, replicas, names)[0], strict=True))
    statistics = statistics_of(sample).items()
    return values | {name: s.benchmark for name, s in statistics if s.benchmark is not None}


def _predicted(
    sample: Sample, replicas: Replicas, names: Sequence[str]
) -> tuple[Array, Array, Array]:
    """Write each statistic as a ratio of sums over independent groups, and give its band."""
    statistics, moves = group_statistics(replicas.sample), cluster_counts(replicas.sample)
    clusters = [name.removeprefix(CLUSTER) for name in names if name.startswith(CLUSTER)]
    values = statistics[[name for name in names if not name.startswith(CLUSTER)]].to_numpy()
    in_clusters = moves.reindex(columns=clusters, fill_value=0).to_numpy(float)
    classed = np.broadcast_to(moves.to_numpy(float).sum(axis=1, keepdims=True), in_clusters.shape)
    totals, counts = (
        np.hstack(parts).reshape(-1, replicas.together, len(names)).sum(axis=1)
        for parts in ([np.nan_to_num(values), in_clusters], [~np.isnan(values), classed])
    )
    return _band(totals, counts, math.ceil(len(sample.groups) / replicas.together))


def _band(totals: Array, counts: Array, groups: int) -> tuple[Array, Array, Array]:
    """Give the mean, and the band of studies with so many groups, resampled from the simulated."""
    simulated = len(totals)
    generator = np.random.default_rng(SEED)
    draws = generator.multinomial(groups, np.full(simulated, 1 / simulated), _RESAMPLED_STUDIES)
    with np.errstate(invalid="ignore"):
        mean = totals.sum(axis=0) / counts.sum(axis=0)
        studies = np.einsum("sg,gk->sk", draws, totals) / np.einsum("sg,gk->sk", draws, counts)
    ends = pd.DataFrame(studies).quantile(list(BAND)).to_numpy()
    # The simulated mean has an error of its own, which widens the band a little.
    low, high = mean + (ends - mean) * np.sqrt(1 + groups / simulated)
    return mean, low, high
