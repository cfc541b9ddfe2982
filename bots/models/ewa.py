"""Experience-weighted attraction, after Camerer and Ho (1999)."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from bots.attraction import AttractionModel
from bots.choice import best, is_infinite, logit
from bots.model import Precision, Share, Variant
from games.arrays import Array, Feedback, one_hot
from games.briefing import Need


@dataclass(eq=False, repr=False)
class ExperienceWeightedAttraction(AttractionModel):
    """A ← (phi·N·A + (delta + (1 − delta)·played)·payoff) / (rho·N + 1), with logit choice.

    The sums are N·A, where the experience N starts at `experience` and becomes rho·N + 1.
    """

    name = "ewa"

    phi: Share = 0.9
    delta: Share = 0.5
    rho: Share = 0.9
    precision: Precision = 1.0
    experience: Annotated[float, Field(gt=0, le=1e6)] = 1.0

    def needs(self) -> set[Need]:
        return {Need.FOREGONE} if np.any(self.delta) else set()

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        return [{} if Need.FOREGONE in granted else {"delta": 0.0}]

    def first_sums(self) -> float:
        return 0.0

    def decay(self) -> float:
        return self.phi

    def gains(self, feedback: Feedback) -> Array:
        played = one_hot(self.briefing.played(feedback), self.briefing.choices)
        imagined = self.delta * self.briefing.foregone(feedback) if self.needs() else 0.0
        return np.where(played, feedback["payoff"], imagined)

    def respond(self, sums: Array, rounds_played: int | Array) -> Array:
        if is_infinite(self.precision):
            return best(sums)
        left, never_decays = self.rho**rounds_played, self.rho == 1
        added = (1 - left) / (1 - self.rho + never_decays) + never_decays * rounds_played
        return logit(sums, self.precision / (self.experience * left + added))
