"""Equilibrium play."""

from dataclasses import dataclass

from bots.model import Model
from games.arrays import Array
from games.briefing import Need


@dataclass(eq=False, repr=False)
class Nash(Model):
    """Plays the symmetric equilibrium, or its own equilibrium bid."""

    name = "nash"
    looks_back = 0

    def needs(self) -> set[Need]:
        return {Need.EQUILIBRIUM}

    def weights(self) -> Array:
        return self.briefing.equilibrium_weights()

    def move(self) -> Array:
        return self.briefing.equilibrium_move(self.draw_choice())
