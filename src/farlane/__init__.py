"""Farlane, the companion for starfaring tabletop games."""
