"""Crew lists, typed or from a spreadsheet."""
