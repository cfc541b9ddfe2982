"""The update rule that reinforcement, hypothetical reinforcement, fictitious play and EWA share.

Each choice has a sum, and each round

    sum ← decay·sum + gain.

The models differ in where the sums start, what the gain is, and how sums become a choice.
"""

from abc import abstractmethod
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bots.model import Model
from games.arrays import Array, Feedback


@dataclass(eq=False, repr=False)
class AttractionModel(Model):
    """A model whose whole state is one sum per choice.

    The hooks keep no state, so that fitting can apply them to all rounds at once.
    """

    @abstractmethod
    def first_sums(self) -> float | Array:
        """Give the sums before the first round."""

    def decay(self) -> float | Array:
        """Give the share of a sum that is left after a round."""
        return 1.0

    @abstractmethod
    def gains(self, feedback: Feedback) -> Array:
        """Give what a round adds to each sum, (choices, groups, seats)."""

    @abstractmethod
    def respond(self, sums: Array, rounds_played: int | Array) -> Array:
        """Turn sums into choice weights."""

    def reset(self) -> None:
        self.sums = np.zeros((self.briefing.choices, *self.shape)) + self.first_sums()
        self._decay = None if np.all(self.decay() == 1) else np.asarray(self.decay())
        self._rounds_followed: int | Array = 0

    def weights(self) -> Array:
        return self.respond(self.sums, self.round_index + self._rounds_followed)

    def learn(self, feedback: Feedback) -> None:
        if self._decay is not None:
            self.sums *= self._decay
        self.sums += self.gains(feedback)

    def follow(self, feedback: Feedback, rounds: int) -> None:
        """Take on the state before each of many rounds, all at once.

        The feedback, and from then on the weights, have a round axis before (groups, seats).
        """
        gains = np.moveaxis(self.gains(feedback), 1, 0)
        sums = np.empty((rounds, *self.sums.shape))
        sums[0], sums[1:] = self.sums, gains[:-1]
        for before, after in pairwise(sums):
            np.add(after, before if self._decay is None else before * self._decay, out=after)
        self.sums = np.moveaxis(sums, 0, 1)
        self._rounds_followed = np.arange(rounds)[:, None, None]
