"""Colours, icons and widget style."""
