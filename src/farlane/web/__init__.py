"""The referee's web app."""
