"""Statistics of sessions with only bots, taken while they play, so that no moves are kept."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from bots.engine import Engine, Progress
from bots.simulation import engines
from games.arrays import Array
from games.chance import GroupKey
from games.design import Design
from games.errors import UserError
from games.tally import Measures


class GroupMeasures(NamedTuple):
    """The statistics of some groups that played one game under one treatment."""

    treatment: str
    groups: Sequence[GroupKey]
    values: Measures


def measure(engine: Engine, warmup: int = 0, progress: Progress | None = None) -> Measures:
    """Play to the end, and give each group's statistics of the rounds after the warm-up."""
    game, groups = engine.game, len(engine.chance.groups)
    if not 0 <= warmup < game.settings.rounds:
        raise UserError(
            f"The warm-up is part of the {game.settings.rounds} rounds, "
            f"so it must be from 0 to {game.settings.rounds - 1}, not {warmup}."
        )
    of_models = (m.tally(engine.model_of_seat == i) for i, m in enumerate(engine.models))
    tallies = [game.tally(groups), *(tally for tally in of_models if tally)]
    for outcome in engine.play(progress):
        if engine.round_index >= warmup:
            for tally in tallies:
                tally.add(outcome)
    results = {name: values for tally in tallies for name, values in tally.result().items()}
    return results | game.measure_strategies(engine.probabilities())


def measure_batch(
    design: Design,
    batch: Sequence[GroupKey],
    warmup: int = 0,
    progress: Progress | None = None,
) -> list[GroupMeasures]:
    """Play a batch, and give each group's statistics."""
    return [
        GroupMeasures(treatment.name, engine.chance.groups, measure(engine, warmup, progress))
        for treatment, engine in engines(design, batch)
    ]


def across_sessions(measured: Iterable[GroupMeasures]) -> dict[str, dict[str, float | None]]:
    """Give each statistic's mean and standard error, with a session's groups averaged first.

    Where treatments differ, each name starts with its treatment.
    """
    parts = list(measured)
    several = len({part.treatment for part in parts}) > 1
    sessions, values = defaultdict(list), defaultdict(list)
    for part in sorted(parts, key=lambda part: part.treatment):
        of_part = np.array([key.session for key in part.groups])
        for name, of_groups in part.values.items():
            label = f"{part.treatment}: {name}" if several else name
            sessions[label].append(of_part)
            values[label].append(of_groups)
    return {
        label: _mean_and_error(np.concatenate(sessions[label]), np.concatenate(values[label]))
        for label in values
    }


def _mean_and_error(sessions: Array, values: Array) -> dict[str, float | None]:
    known = ~np.isnan(values)
    _, index, groups = np.unique(sessions[known], return_inverse=True, return_counts=True)
    means = np.bincount(index, values[known]) / groups
    return {
        "mean": float(means.mean()) if len(means) else None,
        "se": float(means.std(ddof=1) / math.sqrt(len(means))) if len(means) > 1 else None,
    }
