"""Many rounds' outcomes as one.

Rounds are stacked along the group axis, group by group. Whatever a game does with the outcome of
a round, such as `reveal`, `measure` and `columns`, it then does with all rounds in one call.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from games.arrays import Array, Outcome
from games.chance import GroupKey
from games.game import AnyGame, Coded


@dataclass(frozen=True)
class History:
    """The play of groups that have one treatment and the same number of rounds."""

    game: AnyGame
    treatment: str
    groups: Sequence[GroupKey]
    rounds: int
    outcomes: Outcome
    """Arrays of shape (..., groups·rounds, seats)."""
    models: Coded
    """The model that followed each seat, (groups, seats)."""


def stack_rounds(outcomes: Sequence[Outcome]) -> Outcome:
    """Stack a batch's outcomes."""
    stacked = {}
    for key in outcomes[0]:
        by_round = np.array([outcome[key] for outcome in outcomes])
        by_group = np.moveaxis(by_round, 0, -2)
        stacked[key] = by_group.reshape(*by_group.shape[:-3], -1, by_group.shape[-1])
    return stacked


class GrowingStack:
    """One group's rounds so far, at a few bytes a move."""

    def __init__(self) -> None:
        self._buffers: dict[str, Array] = {}
        self._length = 0
        self._capacity = 0

    def __len__(self) -> int:
        return self._length

    def append(self, values: Mapping[str, Any]) -> None:
        """Add a round, given without its group axis."""
        if self._length == self._capacity:
            self._grow(values)
        for key, buffer in self._buffers.items():
            buffer[..., self._length, :] = values[key]
        self._length += 1

    def rounds(self, start: int = 0, stop: int | None = None) -> Outcome:
        """Give a range of the rounds, stacked."""
        stop = self._length if stop is None else stop
        return {key: buffer[..., start:stop, :] for key, buffer in self._buffers.items()}

    def _grow(self, sample: Mapping[str, Any]) -> None:
        self._capacity = max(32, 2 * self._capacity)
        for key, value in sample.items():
            row = np.asarray(value)
            buffer = np.empty((*row.shape[:-1], self._capacity, row.shape[-1]), row.dtype)
            if self._length:
                buffer[..., : self._length, :] = self._buffers[key]
            self._buffers[key] = buffer
