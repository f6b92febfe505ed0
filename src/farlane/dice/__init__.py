"""Dice notation, tables, and the sources that rules draw from."""
