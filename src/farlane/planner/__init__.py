"""Best routes."""
