"""Ship fights. ``state`` and ``moves`` are the rules, which ``steps`` plays in a campaign."""
