"""Reinforcement learning, after Roth and Erev (1995) and Erev and Roth (1998)."""

from dataclasses import dataclass

import numpy as np

from bots.attraction import AttractionModel
from bots.choice import proportional
from bots.model import Share, StartingSum
from games.arrays import Array, Feedback, one_hot


@dataclass(eq=False, repr=False)
class Reinforcement(AttractionModel):
    """Adds the payoff to the action played, and chooses in proportion to the sums."""

    name = "reinforcement"

    initial: StartingSum = 1.0
    forgetting: Share = 0.0
    experimentation: Share = 0.0
    """The share of a payoff that is spread over the other actions."""

    def first_sums(self) -> float:
        return self.initial

    def decay(self) -> float:
        return 1 - self.forgetting

    def gains(self, feedback: Feedback) -> Array:
        choices = self.briefing.choices
        played = one_hot(self.briefing.played(feedback), choices)
        shares = np.where(played, 1 - self.experimentation, self.experimentation / (choices - 1))
        return shares * (feedback["payoff"] - self.briefing.payoff_floor)

    def respond(self, sums: Array, rounds_played: int | Array) -> Array:
        return proportional(sums)
