"""Rolling a void sector, and changing what was rolled."""
