"""Reading image files, and making them upright and sRGB."""
