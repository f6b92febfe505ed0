"""A jump network: named points and the jumps between them."""
