"""Running statistics of a batch of groups, kept without keeping the moves."""

from collections.abc import Callable, Sequence

import numpy as np

from games.arrays import Array, Outcome

Measures = dict[str, Array]
"""Statistic name → one value per group."""

# Rounds are measured many at a time, which hides NumPy's cost per call.
_HELD_NUMBERS = 2**14


class Tally:
    """The mean over rounds of whatever `measure` takes from an outcome, or from its `keys`."""

    def __init__(self, measure: Callable[[Outcome], Measures], keys: Sequence[str] = ()) -> None:
        self._measure = measure
        self._keys = keys
        self._held: dict[str, list[Array]] = {}
        self._groups = self._rounds_at_once = 1
        self._sums: Measures = {}
        self.rounds = 0

    def add(self, outcome: Outcome) -> None:
        """Count one round."""
        if not self.rounds:
            self._held = {key: [] for key in self._keys or outcome}
            self._groups = len(outcome["payoff"])
            self._rounds_at_once += _HELD_NUMBERS // sum(outcome[key].size for key in self._held)
        for key, held in self._held.items():
            held.append(outcome[key])
        self.rounds += 1
        if self.rounds % self._rounds_at_once == 0:
            self._measure_held()

    def result(self) -> Measures:
        """Give the statistics of the rounds counted so far."""
        if any(self._held.values()):
            self._measure_held()
        return {name: total / self.rounds for name, total in self._sums.items()}

    def _measure_held(self) -> None:
        stacked = {key: np.concatenate(held, axis=-2) for key, held in self._held.items()}
        self._held = {key: [] for key in self._held}
        for name, values in self._measure(stacked).items():
            by_round = values.reshape(-1, self._groups).astype(float)
            by_round[0] += self._sums.get(name, 0.0)
            # Unlike `sum`, this adds in order, so a batch's size cannot change the last digit.
            self._sums[name] = by_round.cumsum(axis=0)[-1]
