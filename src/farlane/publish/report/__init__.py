"""The play report."""
