"""Clusters of moves, and types of players."""
