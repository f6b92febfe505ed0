"""Exact odds, from the functions that are played."""
