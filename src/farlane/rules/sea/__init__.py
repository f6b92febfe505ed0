"""Sailing the Æther sea. Its map is rolled in ``worldgen/sea``."""
