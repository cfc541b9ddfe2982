"""The "indicator behaviour" in Glukhov, Kuznetsova and Dodonova (2017)."""

from dataclasses import dataclass

from bots.model import Share
from bots.models.best_response import BestResponse
from games.arrays import Array

DEFAULT_STEP = 0.5


def step_toward(bid: Array, best: Array, step: float) -> Array:
    """Go the share `step` of the way from a bid to the best reply."""
    return bid + step * (best - bid)


@dataclass(eq=False, repr=False)
class Indicator(BestResponse):
    """Moves its bid part of the way toward the best reply."""

    name = "indicator"

    step: Share = DEFAULT_STEP

    def aim(self) -> Array:
        return step_toward(self.last["action"], super().aim(), self.step)
