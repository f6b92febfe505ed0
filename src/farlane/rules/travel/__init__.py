"""Travel in space: drives, fuel, trips and distress."""
