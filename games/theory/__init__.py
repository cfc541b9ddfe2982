"""Equilibria and exact solutions, on plain numbers and arrays: one algorithm a module."""
