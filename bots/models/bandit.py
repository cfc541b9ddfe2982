"""The dating game's two-sided bandit, after Das and Kamenica (2005)."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from bots.choice import best
from bots.model import Model, Share, Variant
from games.arrays import Array, Feedback
from games.briefing import Need
from games.dating import DatingBriefing

FIRST_ESTIMATE = 10.0


@dataclass(eq=False, repr=False)
class Bandit(Model):
    """Asks the partner with the best Q·p; as a receiver, favours the best Q.

    Q is the mean payoff of dates with a partner, and p the estimated chance of being accepted.
    """

    name = "bandit"

    rate: Share = 0.05
    optimistic: bool = False
    """Use a + (1 − a)·p in place of p, where a is the share of the game still to come."""

    def needs(self) -> set[Need]:
        return {Need.PARTNERS}

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        return [{"optimistic": False}, {"optimistic": True}]

    def reset(self) -> None:
        shape = (self.briefing.choices, *self.shape)
        self._earned = np.zeros(shape)
        self._dates = np.zeros(shape)
        self._acceptance = np.ones(shape)
        # A receiver makes no offers, so its p stays at 1.
        self._rate = self.rate * cast(DatingBriefing, self.briefing).proposes

    def weights(self) -> Array:
        untried = self._dates == 0
        value = (self._earned + FIRST_ESTIMATE * untried) / (self._dates + untried)
        acceptance = self._acceptance
        if self.optimistic:
            optimism = 1 - self.round_index / self.briefing.rounds
            acceptance = optimism + (1 - optimism) * acceptance
        return best(value * acceptance)

    def learn(self, feedback: Feedback) -> None:
        self._earned += feedback["earned"]
        self._dates += feedback["dated"]
        self._acceptance += feedback["offered"] * (
            self._rate * (feedback["dated"] - self._acceptance)
        )
