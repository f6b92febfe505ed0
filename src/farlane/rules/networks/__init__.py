"""Jump networks: rolling one, and drawing one that came as a list."""
