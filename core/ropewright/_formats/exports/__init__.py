"""What the exports share, and the export for games."""
