"""How groups and players played, and how treatments and games differ."""
