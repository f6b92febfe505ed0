"""Pirate encounters, from being found to paying, trading or starting a ship fight."""
