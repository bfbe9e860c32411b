"""The resolved objects that the canvas shows, and picking among them."""
