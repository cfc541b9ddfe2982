"""The tables move_clusters.csv and player_types.csv, for the report and for Python."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from ..describe.names import keys_of
from ..reading import Source, read_study
from .moves import MoveClusters, move_clusters
from .players import PlayerTypes, find_types


def move_cluster_table(found: Iterable[MoveClusters]) -> pd.DataFrame:
    """Give a row for each classed move, with its cluster before any merging."""
    tables = [clusters.table().assign(**keys_of(clusters.sample)) for clusters in found]
    return pd.concat(tables, ignore_index=True)


def player_type_table(found: Iterable[PlayerTypes]) -> pd.DataFrame:
    """Give a row for each player, with a type and the statistics behind it."""
    tables = [types.table().assign(**keys_of(types.sample)) for types in found]
    return pd.concat(tables, ignore_index=True)


def cluster(
    moves: Source | Iterable[Source],
    preset: str | None = None,
    columns: Mapping[str, str] | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Class each move by situation and response. `attrs["notes"]` says what the data lack."""
    study = read_study(moves, preset, settings, columns)
    return study.noted(move_cluster_table(map(move_clusters, study.samples)))


def player_types(
    moves: Source | Iterable[Source],
    preset: str | None = None,
    columns: Mapping[str, str] | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Sort each treatment's players into types. `attrs["notes"]` says what the data lack."""
    study = read_study(moves, preset, settings, columns)
    found = [types for sample in study.samples for types in find_types(sample)]
    return study.noted(player_type_table(found))
