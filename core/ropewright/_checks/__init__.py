"""The checks that find a level's errors and warnings."""
