"""Levels as immutable values, their geometry, and the errors that stop play."""
