"""Every step of the sea, gathered for the agenda."""
