"""Factions that move, the crew's standing with them, borders, countdowns and the news."""
