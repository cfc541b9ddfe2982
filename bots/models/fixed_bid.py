"""The "fixed orders" behaviour in Glukhov, Kuznetsova and Dodonova (2017)."""

from dataclasses import dataclass

from bots.bidder import Bidder
from games.arrays import Array


@dataclass(eq=False, repr=False)
class FixedBid(Bidder):
    """Types its previous bid again."""

    name = "fixed_bid"

    def aim(self) -> Array:
        return self.last["action"]
