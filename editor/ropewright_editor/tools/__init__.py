"""The tools, which decide what the pointer does on the canvas. They take plain events and need no widget."""
