"""The crew: its members, recruits and items."""
