"""Uniform play."""

from dataclasses import dataclass

import numpy as np

from bots.model import Model
from games.arrays import Array


@dataclass(eq=False, repr=False)
class Uniform(Model):
    """Makes every choice equally often."""

    name = "random"

    def weights(self) -> Array:
        return np.ones((self.briefing.choices, 1, 1), np.float32)
