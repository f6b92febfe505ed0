"""Fights between ships."""
