"""The exact chance that a trip through space arrives in time."""
