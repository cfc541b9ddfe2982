"""Files of moves, ours and other people's, as data frames and as studies."""

from .frames import read_moves
from .studies import Source, read_study

__all__ = ["Source", "read_moves", "read_study"]
