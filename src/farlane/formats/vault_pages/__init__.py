"""The pages of a Markdown vault."""
