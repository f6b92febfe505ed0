"""The Æther sea."""
