"""Traveller Map sectors and their metadata."""
