"""Credits and debts."""
