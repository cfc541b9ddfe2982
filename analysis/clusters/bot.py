"""The cluster bot that plays by a sample's own table."""

import numpy as np

from bots.models.cluster import Cluster
from games.bidding import SAME_WITHIN

from ..study import Sample
from .criteria import following
from .moves import move_clusters

STEP_SIZES = 5

# Leaves room in the `bots` setting for a mixture of several tables.
MAX_TABLE_CHARACTERS = 15_000


def fitted_cluster_bot(sample: Sample) -> Cluster | None:
    """Give the bot with the sample's counts and sizes of moves, if it could play there."""
    game = sample.game
    if not Cluster().needs() <= game.grants(game.settings.information):
        return None
    clusters = move_clusters(sample)
    if not clusters.total:
        return None
    # No treatment shows the others' gains, so the bot could not use them.
    histogram = clusters.without([clusters.criteria[-2].name]).histogram
    situations: dict[str, list[str]] = {}
    for signature, moves in histogram.items():
        situations.setdefault(str(signature)[:-1], []).append(f"{signature}:{moves}")
    rows = [" ".join(responses) for responses in situations.values()]
    fitting = np.cumsum([len(row) + 1 for row in rows]) <= MAX_TABLE_CHARACTERS
    table = " ".join(rows[: fitting.sum()])

    bids = sample.outcome["action"]
    sizes = np.abs(following(bids) - bids)[clusters.rows, clusters.seats]
    if not len(sizes := sizes[sizes > SAME_WITHIN]):
        return Cluster(table=table)
    middles = np.quantile(sizes, (np.arange(STEP_SIZES) + 0.5) / STEP_SIZES, method="nearest")
    steps = tuple(float(f"{size:.3g}") for size in middles)
    return Cluster(table=table, step=steps if len(set(steps)) > 1 else steps[:1])
