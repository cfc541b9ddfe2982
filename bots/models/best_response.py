"""The "best answer" behaviour in Glukhov, Kuznetsova and Dodonova (2017)."""

from dataclasses import dataclass

from bots.bidder import Bidder
from games.arrays import Array
from games.briefing import Need


@dataclass(eq=False, repr=False)
class BestResponse(Bidder):
    """Bids what would be best if the others kept their previous plans."""

    name = "best_response"

    def needs(self) -> set[Need]:
        return {Need.BIDS, Need.OTHERS_PLANS}

    def aim(self) -> Array:
        return self.rules.best_bid(self.last)
