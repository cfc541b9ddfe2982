"""Move clusters: each move is classed by the situation before it and the response to that.

After Glukhov, Kuznetsova and Dodonova (2017). A signature such as `D|UD|D|UD|S` has one part for
each criterion, and the last part is the response.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from games.arrays import Array

from ..study import Sample
from .criteria import Criterion, following
from .situations import situations_of

SIGNIFICANT_SHARE = 0.1
DROPPED = "*"


@dataclass(frozen=True, eq=False)
class MoveClusters:
    """The cluster of every move that has a round before it and a round after it."""

    sample: Sample
    criteria: Sequence[Criterion]
    rows: Array
    seats: Array
    """With `rows`, where each classed move stands in the sample's arrays."""
    signatures: Sequence[str]
    cluster_of_move: Array
    """Indices into `signatures`."""
    dropped: Sequence[str] = ()
    """The names of the criteria that merging has left out."""

    @property
    def total(self) -> int:
        """The number of classed moves."""
        return len(self.rows)

    @property
    def possible(self) -> int | None:
        """The number of signatures that can occur, where that is known."""
        count = situations_of(self.sample.game).possible
        return count(self.sample.game) if count else None

    @cached_property
    def histogram(self) -> "pd.Series[int]":
        """The number of moves in each cluster that occurred, largest first."""
        sizes = np.bincount(self.cluster_of_move, minlength=len(self.signatures))
        index = pd.Index(list(self.signatures), dtype="str", name="cluster")
        return pd.Series(sizes, index, name="moves").sort_values(ascending=False, kind="stable")

    @property
    def shares(self) -> "pd.Series[float]":
        """Each cluster's share of the moves."""
        return self.histogram / self.total

    @property
    def significant(self) -> list[str]:
        """The clusters that hold more than a tenth of the moves."""
        return list(self.histogram.index[self.shares > SIGNIFICANT_SHARE])

    @cached_property
    def response_shares(self) -> "pd.Series[float]":
        """For each cluster, the share of its situation's moves that had its response."""
        situations = np.array([name.rpartition("|")[0] for name in self.histogram.index])
        return self.histogram / self.histogram.groupby(situations).transform("sum")

    def words(self, signature: str) -> str:
        """Put a signature into words."""
        *situation, response = (
            criterion.words(part)
            for criterion, part in zip(self.criteria, signature.split("|"), strict=True)
            if part != DROPPED
        )
        if not situation:
            return f"whatever had happened, the player {response}"
        return f"{', '.join(situation)}; then the player {response}"

    def without(self, names: Sequence[str]) -> "MoveClusters":
        """Merge the clusters that differ only in these criteria."""
        gone = [criterion.name in names for criterion in self.criteria]
        merged = [
            "|".join(
                DROPPED if drop else part for drop, part in zip(gone, s.split("|"), strict=True)
            )
            for s in self.signatures
        ]
        signatures, index = np.unique(np.array(merged, str), return_inverse=True)
        moves = index[self.cluster_of_move]
        return MoveClusters(
            self.sample, self.criteria, self.rows, self.seats, signatures.tolist(), moves, names
        )

    def merged(self) -> "MoveClusters":
        """Drop as few criteria as it takes for a cluster to be significant.

        Of equally few, those go that say least about the response.
        """
        if self.significant or not self.total:
            return self
        names = [criterion.name for criterion in self.criteria[:-1]]
        for size in range(1, len(names)):
            mergers = [self.without(dropped) for dropped in combinations(names, size)]
            if enough := [merger for merger in mergers if merger.significant]:
                return min(enough, key=MoveClusters._response_entropy)
        return self.without(names)

    def _response_entropy(self) -> float:
        return float(-(self.shares * np.log(self.response_shares)).sum())

    def table(self) -> pd.DataFrame:
        """Give a row for each classed move."""
        groups, group = self.sample.groups, self.sample.group_of_row[self.rows]
        return pd.DataFrame(
            {
                "session": pd.array([g.session for g in groups], dtype="str").take(group),
                "group": np.array([g.number for g in groups])[group],
                "round": self.sample.rounds[self.rows],
                "seat": self.seats + 1,
                "cluster": pd.array(list(self.signatures), dtype="str").take(self.cluster_of_move),
                "participant": self.sample.participants(group, self.seats),
            }
        )


def classed_moves(sample: Sample) -> Array:
    """Mark the moves between two consecutive rounds whose own and next choice both count.

    Seats that people cannot take are left out, so that bots' clusters compare with people's.
    """
    between = sample.follows & following(sample.follows)
    plays = np.isin(np.arange(sample.game.seats), sample.game.seats_for_people)
    classed: Array = between[:, None] & plays & sample.counted & following(sample.counted)
    return classed


def move_clusters(sample: Sample) -> MoveClusters:
    """Class every move of a sample."""
    criteria = situations_of(sample.game).criteria(sample.game, sample.outcome)
    classed = classed_moves(sample)
    rows, seats = np.nonzero(classed)
    codes = np.zeros(len(rows), np.int64)
    for criterion in criteria:
        for classes in criterion.classes:
            codes = codes * len(criterion.letters) + classes[classed]
    _, first, cluster_of_move = np.unique(codes, return_index=True, return_inverse=True)
    parts = [
        map(
            "".join,
            np.array(c.letters)[c.classes[:, rows[first], seats[first]].T.astype(np.intp)].tolist(),
        )
        for c in criteria
    ]
    signatures = ["|".join(of_cluster) for of_cluster in zip(*parts, strict=True)]
    return MoveClusters(sample, criteria, rows, seats, signatures, cluster_of_move)


def cluster_counts(sample: Sample) -> pd.DataFrame:
    """Count the moves of each group (rows) in each cluster that occurred (columns)."""
    clusters = move_clusters(sample)
    shape = len(sample.groups), len(clusters.signatures)
    cell = sample.group_of_row[clusters.rows] * shape[1] + clusters.cluster_of_move
    counts = np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
    return pd.DataFrame(counts, columns=list(clusters.signatures))
