"""Sectors Without Number's JSON export."""
