"""The stored log's format, and the moves, payments and codebook that are made from it."""
