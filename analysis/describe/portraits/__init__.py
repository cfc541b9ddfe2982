"""What is particular to each game's description. A game that is not listed gets the basics."""

from typing import Any

from games.dating import DatingGame
from games.groves_ledyard import GrovesLedyard
from games.market_entry import ElFarol, EntryGame, RouteChoice
from games.minority import MinorityGame
from games.rps import RpsGame

from ...study import Sample
from .base import AnyPortrait, Portrait
from .dating import DatingPortrait
from .entry import ElFarolPortrait, EntryPortrait, RoutePortrait
from .groves_ledyard import AllocationPortrait
from .minority import MinorityPortrait
from .rps import RpsPortrait

PORTRAITS: dict[type, type[Portrait[Any]]] = {
    MinorityGame: MinorityPortrait,
    EntryGame: EntryPortrait,
    RouteChoice: RoutePortrait,
    ElFarol: ElFarolPortrait,
    RpsGame: RpsPortrait,
    GrovesLedyard: AllocationPortrait,
    DatingGame: DatingPortrait,
}


def portrait_of(sample: Sample) -> AnyPortrait:
    """Look at a sample through the portrait of its game, or of the nearest kind of game."""
    kinds = (PORTRAITS[kind] for kind in type(sample.game).__mro__ if kind in PORTRAITS)
    return next(kinds, Portrait)(sample)
