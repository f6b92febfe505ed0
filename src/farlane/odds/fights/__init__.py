"""Exact odds of a ship fight, from the moves that are played."""
