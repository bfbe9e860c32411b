"""Compiling a level and playing it: the public `Game`, and the one that the editor can edit."""
