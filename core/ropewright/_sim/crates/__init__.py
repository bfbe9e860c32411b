"""Crates: the solids that the player pushes."""
