"""Every step of the sea, for the agenda to find."""

from farlane.rules.sea import days, landings, voyages

__all__ = ["days", "landings", "voyages"]
