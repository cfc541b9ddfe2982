"""A free mixed strategy: the benchmark for whether play depends on the past at all."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import AfterValidator

from bots.model import LEAST_TREMBLE, Frequencies, Model, Share, Variant
from games.arrays import Array
from games.briefing import Need
from games.errors import UserError

# Probabilities are often typed rounded, as 0.33 three times.
_SUM_TOLERANCE = 0.02


def _adding_up(probabilities: tuple[float, ...]) -> tuple[float, ...]:
    if probabilities and not math.isclose(sum(probabilities), 1, abs_tol=_SUM_TOLERANCE):
        raise ValueError(f"they must add up to 1, not {sum(probabilities):g}")
    return probabilities


@dataclass(eq=False, repr=False)
class Mixed(Model):
    """Makes each choice with a fixed probability."""

    name = "mixed"
    looks_back = 0

    probabilities_: Annotated[tuple[Share, ...], AfterValidator(_adding_up), Frequencies()] = ()
    """One for each action, partner or bid on the grid, in order. Without any, all are equal."""

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        # A tremble gives just another mixed strategy, so data cannot tell its size.
        return [{"tremble": LEAST_TREMBLE}]

    def reset(self) -> None:
        choices, given = self.briefing.choices, len(self.probabilities_)
        if given not in (0, choices):
            raise UserError(
                f"mixed has {given} probabilities, but this game has {choices} choices."
            )
        weights = np.asarray(self.probabilities_) if given else np.ones(choices)
        self._weights = weights[:, None, None] if weights.ndim == 1 else weights

    def weights(self) -> Array:
        return self._weights
