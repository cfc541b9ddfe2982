"""Simulated participants, for each server that is timed."""
