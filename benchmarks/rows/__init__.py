"""The work that has a target, one file for each kind."""
