"""One module for each procedure."""
