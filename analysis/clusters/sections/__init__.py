"""The report's sections on clusters of moves and on types of players."""

from .moves import move_cluster_section
from .players import player_type_section

__all__ = ["move_cluster_section", "player_type_section"]
