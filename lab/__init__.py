"""The live runtime that the five oTree apps share."""
