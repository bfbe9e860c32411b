"""Array shortcuts that are handed to the rules from outside. Each gives exactly the answers of the plain rule."""
