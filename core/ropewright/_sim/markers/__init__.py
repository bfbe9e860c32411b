"""Where markers are, and when the player touches them."""
