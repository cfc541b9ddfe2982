"""Clusters of moves, and types of players."""

from .tables import cluster, player_types

__all__ = ["cluster", "player_types"]
