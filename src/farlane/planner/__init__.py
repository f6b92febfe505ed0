"""The best routes through space, and the best courses over the sea."""
