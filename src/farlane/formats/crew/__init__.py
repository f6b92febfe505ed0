"""Reading a crew list."""
