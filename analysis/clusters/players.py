"""Types of players, found in the statistics of how each one plays."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from games.arrays import Array

from ..describe.players import player_features, player_statistics
from ..describe.spans import Spans
from ..study import Sample
from ..wording import listed, number
from .partition import partition, share_groups
from .situations import situations_of

LEAST_MOVES = 10
LEAST_PLAYERS = 15
LEAST_EQUALS = 4

# A type is described by a few statistics in which it is at least this many s.d. from the others.
TRAITS, LEAST_DIFFERENCE = 3, 0.8

_NO_SPREAD = 1e-9


@dataclass(frozen=True, eq=False)
class PlayerTypes:
    """The types among a sample's players of one role."""

    sample: Sample
    role: str
    players: pd.DataFrame
    """Their statistics, and in `type` a number from 1, or none if they could not be judged."""
    features: Mapping[str, str]
    """The statistics that were used, and a phrase for each."""
    points: Array
    """The judged players' statistics, less the mean of those with the same lot, standardised."""
    labels: Array
    """The judged players' types, from 0."""
    group: Array
    """The judged players' indices in the sample's groups."""

    @property
    def count(self) -> int:
        """The number of types: 1 if there are no distinct ones, and 0 if the data are too few."""
        return int(self.labels.max(initial=-1)) + 1

    @property
    def meet_in_groups(self) -> bool:
        """Whether the types played with each other. If not, the groups may be what differs."""
        return share_groups(self.labels, self.group)

    def words(self, kind: int) -> str:
        """Say what sets a type apart. Types count from 1."""
        if self.count == 1:
            return "no distinct types"
        own = self.labels == kind - 1
        gaps = self.points[own].mean(axis=0) - self.points[~own].mean(axis=0)
        judged, names = self.players.dropna(subset="type"), list(self.features)
        traits = []
        for index in np.argsort(-np.abs(gaps), kind="stable")[:TRAITS]:
            values = judged[names[index]]
            if abs(gaps[index]) >= LEAST_DIFFERENCE and values[own].notna().any():
                traits.append(
                    f"{'high' if gaps[index] > 0 else 'low'} in {self.features[names[index]]} "
                    f"({number(values[own].mean(), 2)} against {number(values[~own].mean(), 2)})"
                )
        return listed(traits) or "between the other types"

    def table(self) -> pd.DataFrame:
        """Give a row for each player."""
        words = {kind: self.words(kind) for kind in range(1, self.count + 1)}
        description = [
            words.get(kind, "too little data") for kind in self.players["type"].fillna(0)
        ]
        keys = self.players[["session", "group", "seat", "participant", "type"]]
        statistics = self.players[["moves", *player_features(self.sample)]]
        return pd.concat([keys.assign(description=description, role=self.role), statistics], axis=1)


def find_types(sample: Sample) -> list[PlayerTypes]:
    """Look for types within each role that has players."""
    situations = situations_of(sample.game)
    players, features = player_statistics(sample), player_features(sample)
    index_of = {(group.session, group.number): i for i, group in enumerate(sample.groups)}
    keys = zip(players["session"], players["group"], strict=True)
    group, seat = np.array([index_of[key] for key in keys], np.intp), players["seat"].to_numpy() - 1
    first_rows = Spans.of_groups(sample).starts[group]
    lot = situations.lot(sample.outcome)[first_rows, seat]
    return [
        _types(sample, role, players[own], group[own], lot[own], features)
        for role, seats in situations.roles(sample.game).items()
        if (own := np.isin(seat, seats)).any()
    ]


def _types(
    sample: Sample,
    role: str,
    players: pd.DataFrame,
    group: Array,
    lot: Array,
    features: Mapping[str, str],
) -> PlayerTypes:
    judged = (players["moves"] >= LEAST_MOVES).to_numpy()
    judged = judged & (judged.sum() >= LEAST_PLAYERS)
    values = players.loc[judged, list(features)]
    values = values.loc[:, values.notna().mean() > 0.5]
    values = values.fillna(values.median())
    values = _beside_equals(values, lot[judged])
    values = values.loc[:, values.std() > _NO_SPREAD]
    points = (values / values.std(ddof=0)).to_numpy(float)
    labels = partition(points, group[judged]) if points.size else np.zeros(judged.sum(), np.intp)
    kinds = pd.Series(labels + 1, values.index, dtype="Int64")
    used = {name: features[name] for name in values.columns}
    return PlayerTypes(
        sample, role, players.assign(type=kinds), used, points, labels, group[judged]
    )


def _beside_equals(values: pd.DataFrame, lot: Array) -> pd.DataFrame:
    """Centre on the players with the same lot. Lots that few have are joined with the next ones."""
    bands = np.zeros(len(lot), np.intp)
    if len(lot):
        _, lots, sizes = np.unique(lot, return_inverse=True, return_counts=True)
        bands = lots // math.ceil(LEAST_EQUALS / sizes.mean())
    return values - values.groupby(bands).transform("mean")
