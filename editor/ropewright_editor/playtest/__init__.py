"""Playing the level beside the canvas. Every rule comes from `ropewright.Game`."""
