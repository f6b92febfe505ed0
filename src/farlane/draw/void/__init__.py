"""A void sector: stars, nebulae and anomalies in hexes."""
