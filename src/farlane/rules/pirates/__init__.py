"""Pirate encounters: being found, the hail, and what the crew does about it."""
