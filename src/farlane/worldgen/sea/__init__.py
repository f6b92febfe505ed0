"""Mapping an Æther sea."""
