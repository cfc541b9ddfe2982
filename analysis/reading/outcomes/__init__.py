"""How each game's outcomes are rebuilt from rows of moves."""

from . import congestion, dating, groves_ledyard, rps
from .reader import OutcomeReader

_READERS = {
    "minority_game": congestion.MINORITY,
    "market_entry": congestion.ENTRY,
    "rps_dumb": rps.READER,
    "groves_ledyard": groves_ledyard.READER,
    "dating_parrondo": dating.READER,
}

LAYOUTS = (groves_ledyard.PAPER_LAYOUT,)

MOVE_COLUMNS = frozenset(name for reader in _READERS.values() for name in reader.move_columns)

__all__ = ["LAYOUTS", "MOVE_COLUMNS", "OutcomeReader", "reader_for"]


def reader_for(game: str) -> OutcomeReader:
    """Give a game's reader, or the one for any game whose outcome follows from its actions."""
    return _READERS.get(game, OutcomeReader())
