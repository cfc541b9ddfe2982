"""What the models that aim at a bid, rather than pick from the grid, have in common."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Annotated, cast

import numpy as np
from pydantic import Field

from bots.choice import sample
from bots.model import Fitted, Model
from games.arrays import Array, Feedback, one_hot
from games.bidding import BidBriefing
from games.briefing import Need

_NEGLIGIBLE_NOISE = 1e-12


@dataclass(eq=False, repr=False)
class Bidder(Model):
    """Bids are exact in play. Probabilities are those of the nearest bid on the grid."""

    noise: Annotated[float, Field(ge=0, le=1e6), Fitted(0.1, 100, log_scale=True)] = field(
        default=0.0, kw_only=True
    )
    """The s.d. of a normal error added to the bid."""

    @property
    def rules(self) -> BidBriefing:
        """The briefing, as `Need.BIDS` guarantees it."""
        return cast(BidBriefing, self.briefing)

    def needs(self) -> set[Need]:
        return {Need.BIDS}

    def reset(self) -> None:
        self.last = self.rules.opening

    def learn(self, feedback: Feedback) -> None:
        self.last = feedback

    @abstractmethod
    def aim(self) -> Array:
        """Give the bid that each seat aims at."""

    def aims(self) -> tuple[Array, Array]:
        """Give the bids that a seat may aim at and their probabilities, (aims, groups, seats)."""
        return self.aim()[None], np.ones((1, 1, 1))

    def weights(self) -> Array:
        aims, chances = self.aims()
        grid = self.rules.grid
        if np.any(self.noise):
            from scipy.special import ndtr  # Slow to import, and play never needs it

            edges = np.concatenate([[-np.inf], (grid[1:] + grid[:-1]) / 2, [np.inf]])
            spread = np.maximum(self.noise, _NEGLIGIBLE_NOISE)
            cells = np.diff(ndtr((edges[:, None, None, None] - aims) / spread), axis=0)
        else:
            cells = one_hot(self.rules.nearest_choice(aims.clip(0, grid[-1])), len(grid))
        weights: Array = (cells * chances).sum(axis=1)
        return weights

    def move(self) -> Array:
        aims, chances = self.aims()
        bids = aims[0]
        if len(aims) > 1:
            bids = np.take_along_axis(aims, sample(chances, self.uniform("play"))[None], 0)[0]
        if self.noise:
            bids = bids + self.noise * self.chance.normal("error", self.round_index, self.shape[1])
        if self.tremble:
            anything = sample(np.ones((self.rules.choices, 1, 1)), self.uniform("trembling bid"))
            bids = np.where(self.uniform("tremble") < self.tremble, self.rules.grid[anything], bids)
        return self.rules.bid_move(bids.clip(0, self.rules.resource))
