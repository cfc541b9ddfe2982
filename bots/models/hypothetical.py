"""Hypothetical reinforcement, after Duffy and Hopkins (2005)."""

from dataclasses import dataclass
from typing import Literal

from bots.attraction import AttractionModel
from bots.choice import best, logit, proportional
from bots.model import Precision, StartingSum, Variant
from games.arrays import Array, Feedback
from games.briefing import Need


@dataclass(eq=False, repr=False)
class Hypothetical(AttractionModel):
    """Adds to every action what it would have paid, own effect included."""

    name = "hypothetical"

    initial: StartingSum = 1.0
    choice: Literal["proportional", "logit", "best"] = "proportional"
    precision: Precision = 1.0
    """Of `logit`, on the sums."""

    def needs(self) -> set[Need]:
        return {Need.FOREGONE}

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        return [
            {"choice": "proportional", "precision": cls.precision},
            {"choice": "logit", "initial": cls.initial},
            {"choice": "best", "initial": cls.initial, "precision": cls.precision},
        ]

    def first_sums(self) -> float:
        return self.initial

    def gains(self, feedback: Feedback) -> Array:
        # The shift keeps sums positive. Logit and best reply depend only on their differences.
        return self.briefing.foregone(feedback) - self.briefing.payoff_floor

    def respond(self, sums: Array, rounds_played: int | Array) -> Array:
        if self.choice == "proportional":
            return proportional(sums)
        return best(sums) if self.choice == "best" else logit(sums, self.precision)
