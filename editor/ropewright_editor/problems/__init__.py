"""A level's problems: finding, listing and fixing them."""
