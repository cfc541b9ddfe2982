"""Learning models, and the round loop that plays them."""
