"""Random tables that users bring."""
