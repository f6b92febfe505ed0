"""Fights between people: duels, and deck fights on a plan of compartments.

``duel`` and ``deck_fight`` are the rules, which the odds also use. The ``_steps`` modules play them
in a campaign.
"""
