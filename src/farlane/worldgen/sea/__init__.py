"""Mapping the Æther sea. Sailing it is in ``rules/sea``."""
