"""The places and shapes of markers, and the player's touches of them."""
