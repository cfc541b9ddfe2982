"""Uniform play."""

from dataclasses import dataclass

import numpy as np

from bots.model import Model, Variant
from games.arrays import Array
from games.briefing import Need


@dataclass(eq=False, repr=False)
class Uniform(Model):
    """Makes every choice equally often."""

    name = "random"
    looks_back = 0

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        return [{"tremble": 0.0}]

    def weights(self) -> Array:
        return np.ones((self.briefing.choices, 1, 1), np.float32)
