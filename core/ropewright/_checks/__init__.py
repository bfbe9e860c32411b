"""Everything that may be wrong with a level."""
