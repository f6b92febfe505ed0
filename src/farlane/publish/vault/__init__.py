"""The campaign as linked Markdown pages."""
