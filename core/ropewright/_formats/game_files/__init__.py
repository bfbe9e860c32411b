"""A game's files as a whole: reading a level with all that it names, and copying those files."""
