"""What the experimenter sees: the console and the projector."""
