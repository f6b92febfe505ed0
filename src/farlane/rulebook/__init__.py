"""Load, check and merge rule packs."""
