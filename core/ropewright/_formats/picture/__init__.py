"""The export of a level as an SVG picture."""
