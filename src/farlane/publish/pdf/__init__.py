"""The book and the handout."""
