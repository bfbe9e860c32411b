"""What the pointer does on the canvas. Tools take plain events and need no widget."""
