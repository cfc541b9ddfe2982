"""Direct and contrarian responses, after Selten, Chmura, Pitz, Kube and Schreckenberg (2007)."""

from dataclasses import dataclass

import numpy as np

from bots.model import LEAST_TREMBLE, Model, Share, Variant
from games.arrays import Array, Feedback, one_hot
from games.briefing import Need


@dataclass(eq=False, repr=False)
class ResponseMode(Model):
    """Repeats its action with a chance that depends on whether it won; else picks any other."""

    name = "response_mode"
    looks_back = 1

    stay_after_win: Share = 0.9
    stay_after_loss: Share = 0.5

    def needs(self) -> set[Need]:
        return {Need.WINS}

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        # A tremble does nothing that the two chances cannot, so data cannot tell its size.
        return [{"tremble": LEAST_TREMBLE}]

    def reset(self) -> None:
        self._next: Array = np.ones((self.briefing.choices, 1, 1))

    def weights(self) -> Array:
        return self._next

    def learn(self, feedback: Feedback) -> None:
        choices = self.briefing.choices
        stay = np.where(self.briefing.won(feedback), self.stay_after_win, self.stay_after_loss)
        played = one_hot(self.briefing.played(feedback), choices)
        self._next = np.where(played, stay, (1 - stay) / (choices - 1))
