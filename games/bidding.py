"""What a seat in the Groves-Ledyard game can work out about its bids."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from games.arrays import Array, Feedback, one_hot
from games.briefing import Briefing
from games.theory import allocation as theory

SAME_WITHIN = 1e-9


def own_share(seats: int) -> Array:
    """Mark each seat's own share in a plan, (shares, 1, seats)."""
    return np.eye(seats, dtype=bool)[:, None, :]


def penalty_weight(beta: float, seats: int) -> float:
    """A seat's penalty is this times |own plan − others' mean plan|², less a constant."""
    return beta * (seats - 1) * (seats - 2) / seats**2


def direction(change: Array) -> Array:
    """Class changes as down (0), same (1) or up (2), the order of the letters `DSU`."""
    classes: Array = (change >= -SAME_WITHIN).astype(np.intp) + (change > SAME_WITHIN)
    return classes


@dataclass(frozen=True, kw_only=True)
class BidBriefing(Briefing):
    """The rule, the starting plan, and for each seat its own type."""

    resource: float
    beta: float
    own: Array
    own_type: Array
    opening: Feedback

    @cached_property
    def grid(self) -> Array:
        """The bids that the choices stand for."""
        return np.linspace(0, self.resource, self.choices)

    def nearest_choice(self, bids: Array) -> Array:
        """Give the index of the nearest bid on the grid."""
        return np.rint(bids * ((self.choices - 1) / self.resource)).astype(np.intp)

    def bid_move(self, bids: Array) -> Array:
        """Turn bids into moves."""
        return np.where(self.own, bids, np.nan)

    def move(self, choice: Array) -> Array:
        return self.bid_move(self.grid.take(choice))

    def played(self, feedback: Feedback) -> Array:
        return self.nearest_choice(feedback["action"])

    def equilibrium_weights(self) -> Array:
        assert self.equilibrium is not None
        return one_hot(self.nearest_choice(self.equilibrium), self.choices).view(np.int8)

    def equilibrium_move(self, choice: Array) -> Array:
        assert self.equilibrium is not None
        exact = choice == self.nearest_choice(self.equilibrium)
        return self.bid_move(np.where(exact, self.equilibrium, self.grid.take(choice)))

    def others_mean_plan(self, feedback: Feedback) -> Array:
        """Recover the mean of the others' plans from the allocation (`Need.OTHERS_PLANS`)."""
        seats = len(self.own)
        return np.maximum((seats * feedback["allocations"] - feedback["plan"]) / (seats - 1), 0)

    def best_bid(self, feedback: Feedback) -> Array:
        """Give the best reply to the others' last plans (`Need.OTHERS_PLANS`)."""
        others = self.others_mean_plan(feedback)
        return theory.best_bid(others, self.own, self.own_type, self.resource, self.beta)

    def foregone(self, feedback: Feedback) -> Array:
        """The seat's other shares are those of the plan that it played, shifted equally."""
        return self._payoffs_of_bids(feedback, basis=feedback["plan"])

    def payoffs_against_observed(self, feedback: Feedback) -> Array:
        """Give what each bid would earn next, if the others kept the plans just seen."""
        return self._payoffs_of_bids(feedback, basis=self.others_mean_plan(feedback))

    def payoffs_against_prior(self) -> Array:
        """The others are believed to keep the starting plan."""
        return self.payoffs_against_observed(self.opening)

    def _payoffs_of_bids(self, feedback: Feedback, basis: Array) -> Array:
        seats, bids = len(self.own), self.grid[:, None, None]
        others = self.others_mean_plan(feedback)
        plans = theory.complete_plan(basis[:, None], self.own[:, None], bids, self.resource)
        distance = ((plans - others[:, None]) ** 2).sum(axis=0)
        distance_played = ((feedback["plan"] - others) ** 2).sum(axis=0)
        extra_penalty = penalty_weight(self.beta, seats) * (distance - distance_played)
        share = (bids + (seats - 1) * (others * self.own).sum(axis=0)) / seats
        return np.sqrt(self.own_type + share) - feedback["penalty"] - extra_penalty
