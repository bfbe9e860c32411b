"""Exact plane geometry on the lattice of hundredths of a pixel."""
