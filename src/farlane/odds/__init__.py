"""Exact odds, found by running the rules of play down every branch. A module for each feature."""
