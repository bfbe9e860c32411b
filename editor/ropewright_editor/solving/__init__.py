"""Solving, proving and reviewing a level."""
