"""The typed shape of the rulebook's numbers and switches."""
