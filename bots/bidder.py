"""What the models that aim at a bid, rather than pick from the grid, have in common."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Annotated, cast

import numpy as np
from pydantic import Field

from bots.choice import sample
from bots.model import Fitted, Model, Variant, trembled
from games.arrays import Array, Feedback
from games.bidding import BidBriefing
from games.briefing import Need

_NEGLIGIBLE_NOISE = 1e-12


@dataclass(eq=False, repr=False)
class Bidder(Model):
    """Bids are exact in play. Probabilities are those of the nearest bid on the grid."""

    looks_back = 1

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

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        return [{"noise": 0.0}, {}]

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
        return self._chance_of(np.arange(self.rules.choices)[:, None, None])

    def probability_of(self, choice: Array) -> Array:
        return trembled(self._chance_of(choice), 1.0, self.tremble, self.rules.choices)

    def _chance_of(self, choice: Array) -> Array:
        """Give the chance that the bid is nearest to a point of the grid, trembles aside."""
        aims, chances = self.aims()
        grid, choice = self.rules.grid, choice[..., None, :, :]
        if np.any(self.noise):
            from scipy.special import ndtr  # Slow to import, and play never needs it

            edges = np.concatenate([[-np.inf], (grid[1:] + grid[:-1]) / 2, [np.inf]])
            spread = np.maximum(self.noise, _NEGLIGIBLE_NOISE)
            below, above = (ndtr((edges[choice + side] - aims) / spread) for side in (0, 1))
            hits = above - below
        else:
            hits = self.rules.nearest_choice(aims.clip(0, grid[-1])) == choice
        return (hits * chances).sum(axis=-3)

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
