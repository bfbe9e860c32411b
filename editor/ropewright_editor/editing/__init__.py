"""The commands that select, copy, arrange, repeat and reshape objects, and that place images."""
