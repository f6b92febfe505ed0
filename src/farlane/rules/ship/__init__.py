"""The crew's ship: damage, repairs and shipyards."""
