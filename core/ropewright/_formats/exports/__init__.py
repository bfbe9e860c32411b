"""The parts that the exports share, and the export for games."""
