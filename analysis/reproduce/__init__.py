"""The papers' figures and claims, from this engine: one module for each game."""

from .report import reproduce

__all__ = ["reproduce"]
