"""A window on a chart, as SVG, PNG or PDF."""
