"""The play report: chosen turns as a story, ready to post."""
