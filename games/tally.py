"""Running statistics of a batch of groups, kept without keeping the moves."""

from collections.abc import Callable

from games.arrays import Array, Outcome

Measures = dict[str, Array]
"""Statistic name → one value per group."""


class Tally:
    """The mean over rounds of whatever `measure` takes from an outcome."""

    def __init__(self, measure: Callable[[Outcome], Measures]) -> None:
        self._measure = measure
        self._sums: Measures = {}
        self.rounds = 0

    def add(self, outcome: Outcome) -> None:
        """Count one round."""
        self.rounds += 1
        for name, values in self._measure(outcome).items():
            self._sums[name] = self._sums.get(name, 0.0) + values

    def result(self) -> Measures:
        """Give the statistics of the rounds counted so far."""
        return {name: total / self.rounds for name, total in self._sums.items()}
