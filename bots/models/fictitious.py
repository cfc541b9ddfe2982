"""Fictitious play (Brown 1951), weighted as in Benaïm, Hofbauer and Hopkins (2009)."""

import math
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bots.attraction import AttractionModel
from bots.choice import best, is_infinite, logit
from bots.model import Fitted, Precision, Variant
from games.arrays import Array, Feedback
from games.briefing import Need


@dataclass(eq=False, repr=False)
class Fictitious(AttractionModel):
    """Replies to the belief b ← recency·b + (1 − recency)·observation, or to the running mean.

    Expected payoffs are linear in the belief, so the model keeps those: sum / weight.
    """

    name = "fictitious"

    recency: Annotated[float, Field(ge=0, le=1), Fitted(0, 0.999)] = 1.0
    precision: Precision = math.inf

    def needs(self) -> set[Need]:
        return {Need.FOREGONE}

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        # The running mean is no limit of the other form, whose belief stops moving near 1.
        return [{"recency": 1.0}, {}]

    def reset(self) -> None:
        self._is_running_mean = self.recency == 1
        # With recency below 1, a weight of 1/(1 − recency) stays as it is; a running mean has 1.
        self._first_weight = 1 / (1 - self.recency + self._is_running_mean)
        super().reset()

    def first_sums(self) -> Array:
        return self._first_weight * self.briefing.payoffs_against_prior()

    def decay(self) -> float:
        return self.recency

    def gains(self, feedback: Feedback) -> Array:
        return self.briefing.payoffs_against_observed(feedback)

    def respond(self, sums: Array, rounds_played: int | Array) -> Array:
        if is_infinite(self.precision):
            return best(sums)
        weight = self._first_weight + self._is_running_mean * rounds_played
        return logit(sums, self.precision / weight)
