"""Farlane, the companion for starfaring tabletop games."""

__version__ = "0.2.0"
