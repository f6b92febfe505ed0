"""Duels, deck fights and their aftermath."""
