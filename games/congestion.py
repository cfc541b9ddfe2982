"""The two-option congestion game. The minority game and market entry are payoff tables for it.

`table[a, n]` is the payoff of option a (0 or 1) when n players in all choose option 0.
"""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from games.arrays import Array, Feedback, Outcome, shown_to_all
from games.briefing import Briefing
from games.chance import Chance
from games.game import LabelledGame, LabelledT
from games.theory import congestion

# Payoffs are rounded to this many decimals, so that 8 + 2·(2.1 − 1) is stored as 10.2.
DECIMALS = 10

# Larger groups have hundreds of types of equilibrium.
MOST_SEATS_LISTED = 15


@dataclass(frozen=True, kw_only=True)
class CongestionBriefing(Briefing):
    """The briefing of a seat that knows the payoff rule."""

    table: Array
    scoring: Array
    """The table by which the minority model scores its modes."""
    score_unit: float
    """A step in which differences of `scoring` are whole numbers, so that they add exactly."""

    def count(self, feedback: Feedback) -> Array:
        """Give how many chose option 0."""
        return feedback["count"]

    def others(self, feedback: Feedback) -> Array:
        """Give how many of the other seats chose option 0."""
        others: Array = self.count(feedback) - 1 + feedback["action"]
        return others

    def advantage(self, feedback: Feedback, own_impact: bool = False) -> Array:
        """Give how much more option 0 scored than option 1, in whole `score_unit`s."""
        if own_impact:
            return self._advantages[1].take(self.others(feedback))
        return self._advantages[0].take(self.count(feedback))

    @property
    def advantage_type(self) -> np.dtype[Any]:
        """A type that holds the sum of a whole game's advantages."""
        return self._advantages[0].dtype

    def won(self, feedback: Feedback) -> Array:
        """A seat won if its option paid at least as much as the other option paid."""
        advantage = self.advantage(feedback)
        return np.where(feedback["action"] == 0, advantage >= 0, advantage <= 0)

    def foregone(self, feedback: Feedback) -> Array:
        return self._by_others.take(self.others(feedback), axis=1)

    def payoffs_against_prior(self) -> Array:
        """Every other seat is believed to toss a fair coin."""
        chances = np.ones(1)
        for _ in range(self._by_others.shape[1] - 1):
            chances = np.convolve(chances, [0.5, 0.5])
        prior: Array = (self._by_others @ chances)[:, None, None]
        return prior

    @cached_property
    def _by_others(self) -> Array:
        return _by_others(self.table)

    @cached_property
    def _advantages(self) -> list[Array]:
        steps = [
            np.rint((table[0] - table[1]) / self.score_unit)
            for table in (self.scoring, _by_others(self.scoring))
        ]
        largest_sum = max(np.abs(step).max() for step in steps) * self.rounds
        # Narrow integers add faster. Floats still hold whole numbers, and cannot overflow.
        dtype = next((t for t in (np.int16, np.int32) if largest_sum < np.iinfo(t).max), float)
        return [step.astype(dtype) for step in steps]


def _by_others(table: Array) -> Array:
    """Index a table by the number of other seats that choose option 0."""
    return np.stack([table[0, 1:], table[1, :-1]])


class CongestionGame(LabelledGame[LabelledT]):
    """Everyone picks one of two options, whose payoffs depend on how many pick the first."""

    measured = ("count",)

    @abstractmethod
    def payoffs(self, count: Array) -> tuple[Array, Array]:
        """Give both options' payoffs when `count` players choose the first."""

    @cached_property
    def table(self) -> Array:
        """The payoffs, (2, seats + 1)."""
        table: Array = np.stack(self.payoffs(np.arange(self.seats + 1.0))) + 0.0
        return table

    @cached_property
    def payoff_floor(self) -> float:
        return min(0.0, float(_by_others(self.table).min()))

    @cached_property
    def _payoff_by_count_and_action(self) -> Array:
        return self.table.T.ravel()

    def resolve(self, moves: Array, previous: Outcome, chance: Chance, round_index: int) -> Outcome:
        # Arithmetic in 16 bits is several times faster, and holds twice the largest group.
        count = self.seats - np.add.reduce(moves, -1, np.int16, keepdims=True)
        payoff = self._payoff_by_count_and_action.take(count + count + moves)
        return {"action": moves, "payoff": payoff, "count": count.astype(np.intp)}

    def reveal(self, outcome: Outcome) -> Feedback:
        feedback = {"action": outcome["action"], "payoff": outcome["payoff"]}
        if self.settings.information != "own":
            feedback["count"] = outcome["count"]
        if self.settings.information == "full":
            feedback["actions"] = shown_to_all(outcome["action"])
        return feedback

    def equilibrium(self) -> Array:
        first = congestion.symmetric_equilibrium(self.table)
        return np.array([first, 1 - first])

    def predictions(self) -> dict[str, Any]:
        first, second = self.equilibrium().tolist()
        return {
            "symmetric_equilibrium": dict(zip(self.actions, (first, second), strict=True)),
            "mean_count": self.seats * first,
            "variance": self.seats * first * second,
            "pure_equilibrium_counts": congestion.pure_equilibrium_counts(self.table),
            "pure_equilibrium_count": congestion.pure_equilibrium_count(self.table),
            "equilibrium_count": congestion.equilibrium_count(self.table),
        } | self._equilibrium_types()

    def _equilibrium_types(self) -> dict[str, Any]:
        if self.seats > MOST_SEATS_LISTED:
            return {}
        first, second = self.actions
        types = [
            {
                f"sure_{first}": found.sure_on_0,
                f"sure_{second}": found.sure_on_1,
                "mixers": found.mixers,
                f"probability_{first}": found.probability,
                "count": found.count,
            }
            for found in congestion.equilibria(self.table).types
        ]
        return {"equilibrium_types": types}
