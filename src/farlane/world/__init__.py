"""Plain immutable data: hexes, charts, places, ships and crew."""
